// Data on demand. It comes as a script, since a page opened from disk may not fetch.

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/** Runs a script once. After a failure it tries anew.
 * @param {string} address */
export function loadScript(address) {
  const started =
    loading.get(address) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = address;
      script.onload = resolve;
      script.onerror = () => {
        loading.delete(address);
        reject(new Error(`${script.src} did not load`));
      };
      document.head.append(script);
    });
  loading.set(address, started);
  return started;
}

/** What NAME.js, beside the page, puts in `window.bookData`.
 * @param {string} name */
export async function load(name) {
  await loadScript(`${name}.js`);
  return Reflect.get(window, "bookData")[name];
}
