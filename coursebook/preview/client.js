// Reloads the page where the reader was when the book changes, and shows the book's problems.
(() => {
  const { version, stopped } = /** @type {HTMLScriptElement} */ (document.currentScript).dataset;
  const folds = () => /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll("main details")]);
  const STYLES = {
    errors: "inset:auto 1rem 1rem;background:#fff1f0;border:2px solid #b3261e",
    notices: "inset:auto 1rem 1rem auto;max-width:min(36rem,85vw);background:#fff8dc;border:1px solid #9a7b00",
    running: "inset:auto 1rem 1rem auto;max-width:min(36rem,85vw);background:#eef4f9;border:1px solid #1f5f8b",
    stopped: "inset:auto 1rem 1rem;background:#fff8dc;border:2px solid #9a7b00",
    building: "inset:1rem 1rem auto;background:#eef4f9;border:1px solid #1f5f8b",
  };

  /** @type {number | undefined} Where the reader was, until the page has its full height and is back there. */
  let awaited;

  function reload() {
    const open = folds().flatMap((fold, index) => (fold.open ? [index] : []));
    history.replaceState({ ...history.state, preview: { open, top: awaited ?? scrollY } }, "");
    location.reload();
  }

  function returnToPlace() {
    const { preview, ...rest } = history.state ?? {};
    if (!preview) return;
    history.replaceState(rest, "");
    for (const [index, fold] of folds().entries()) fold.open ||= preview.open.includes(index);
    const scroll = () => scrollTo({ top: preview.top, behavior: "instant" });
    awaited = preview.top;
    scroll();
    addEventListener("load", async () => {
      await document.fonts.ready;
      scroll();
      awaited = undefined;
    });
  }

  /** @param {{state: keyof typeof STYLES, title?: string, texts: string[]}} news */
  function show({ state, title, texts }) {
    document.getElementById("preview-problems")?.remove();
    if (state === "notices" && !texts.length) return;
    const box = document.createElement("details");
    Object.assign(box, { id: "preview-problems", className: state, open: state !== "notices" || texts.length < 3 });
    box.setAttribute("aria-live", "polite");
    box.style.cssText = `position:fixed;z-index:9999;max-height:50vh;overflow:auto;padding:.6rem 1rem;
      border-radius:.4rem;color:#1f2933;font:15px/1.4 system-ui,sans-serif;overflow-wrap:anywhere;${STYLES[state]}`;
    /** @type {(tag: string, textContent?: string) => HTMLElement} */
    const line = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    box.append(line("summary", title), ...texts.map((text) => line("p", text)));
    document.body.append(box);
  }

  // A hidden tab lets go of its request: a browser allows only six to one server.
  /** @type {AbortController} */
  let request;
  document.addEventListener("visibilitychange", () => document.hidden && request?.abort());

  async function listen() {
    for (let seen = "", failures = 0; ; ) {
      try {
        request = new AbortController();
        const address = `/_preview/news?seen=${document.hidden ? "" : seen}`;
        const news = await (await fetch(address, { signal: request.signal })).json();
        if (news.version !== version) return reload();
        if (news.id !== seen) show(news);
        seen = news.id;
        failures = 0;
        if (!document.hidden) continue;
      } catch {
        // Leaving the page fails one request too. The preview may yet be started again.
        if (!request.signal.aborted && ++failures === 2) show({ state: "stopped", title: stopped, texts: [] });
        if (failures >= 2) seen = "";
      }
      await new Promise((resume) => setTimeout(resume, 1000));
    }
  }

  document.head.insertAdjacentHTML("beforeend", '<style media="print">#preview-problems{display:none}</style>');
  returnToPlace();
  listen();
})();
