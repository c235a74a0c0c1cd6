// What is wrong with the slide on the screen, measured in the screen's own pixels.
async () => {
  const slide = document.querySelector(".slides > section.present");
  const faults = [];
  let smallest = Infinity;
  const screen = { left: -1, top: -1, right: innerWidth + 1, bottom: innerHeight + 1 };
  const leaves = (box, frame) =>
    box.left < frame.left || box.top < frame.top || box.right > frame.right || box.bottom > frame.bottom;
  const scaleOf = (element) => {
    const box = element.closest("div, p, li, td, th, section");
    return (element.currentCSSZoom * box.getBoundingClientRect().width) / box.currentCSSZoom / box.offsetWidth;
  };
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const element = text.parentElement;
    if (!text.data.replaceAll("\u200b", "").trim() || !element.checkVisibility()) continue;
    if (element.closest(".katex-mathml, .lab-unseen, option")) continue;
    range.selectNodeContents(text);
    if (leaves(range.getBoundingClientRect(), screen)) faults.push(`off the screen: ${text.data}`);
    // A formula's own indices are smaller than the formula.
    const sized = element.closest(".katex") ?? element;
    const size = Math.round(parseFloat(getComputedStyle(sized).fontSize) * scaleOf(sized) * 5) / 5;
    smallest = Math.min(smallest, size);
    if (size < 23.8) faults.push(`${size} px: ${text.data}`);
  }
  for (const part of slide.querySelectorAll(".picture, table, pre, .lab-plot, .lab-live :is(input, select, button)")) {
    if (leaves(part.getBoundingClientRect(), screen)) faults.push(`off the screen: ${part.outerHTML.slice(0, 80)}`);
  }
  const pictures = [...slide.querySelectorAll(".picture img")];
  await Promise.all(pictures.map((image) => image.decode()));
  return {
    id: slide.id,
    faults,
    smallest,
    hasDetails: !slide.matches(".detail") && Boolean(slide.nextElementSibling?.matches(".detail")),
    pictures: pictures.map((image) => [image.src, image.getBoundingClientRect().width]),
  };
}
