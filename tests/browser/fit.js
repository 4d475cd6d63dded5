// Gives what is cut off, spills out of its box or lies over other text, on the page as it is.
() => {
  const root = document.documentElement;
  const faults = root.scrollWidth > root.clientWidth ? ["The page scrolls sideways."] : [];
  const scope = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  const AXES = [["left", "right", "overflowX"], ["top", "bottom", "overflowY"]];
  const style = getComputedStyle;
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const name = (element) => `${element.localName}.${element.getAttribute("class") ?? ""}`;

  function* ancestors(element) {
    for (let at = element; at; at = at.parentElement) yield at;
  }

  for (const control of scope.querySelectorAll("a, button, input, select, summary")) {
    if (!control.checkVisibility()) continue;
    const box = control.getBoundingClientRect();
    const spills = control.matches(".button") && control.scrollWidth > control.clientWidth;
    if (spills) faults.push(control.outerHTML);
    for (const [start, end, overflow] of AXES) {
      for (const frame of ancestors(control.parentElement)) {
        const how = style(frame)[overflow];
        if (how === "visible" && frame !== root) continue;
        if (how === "auto" && (start === "top" || frame.matches(".ends, .hand"))) break;
        const edge = frame.getBoundingClientRect();
        if (box[start] < edge[start] - 1 || box[end] > edge[end] + 1) faults.push(control.outerHTML);
      }
    }
  }

  // A drop-down list and a placeholder have no text node to measure.
  const ruler = document.createElement("canvas").getContext("2d");
  for (const field of scope.querySelectorAll("select, input:placeholder-shown")) {
    if (!isShown(field)) continue;
    const text = field.placeholder ?? field.selectedOptions[0]?.text ?? "";
    const { font, paddingLeft, paddingRight } = style(field);
    ruler.font = font;
    const arrow = field.matches("select") ? 16 : 0;
    const room = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight) - arrow;
    if (ruler.measureText(text).width > room + 1) faults.push(`Cut short: "${text}" in a field`);
  }

  /** The part of a line of text that is in sight. Letters fill only the middle of its height. */
  function inSight(line, element, text) {
    // Only a name that its owner made very long may end in dots.
    const isLongName = text.length > 20 && element.closest("bdi") && style(element).textOverflow === "ellipsis";
    const slack = line.height / 4;
    const box = { left: line.left, right: line.right, top: line.top + slack, bottom: line.bottom - slack };
    for (const [start, end, overflow] of AXES) {
      let canScroll = false;
      for (const frame of ancestors(element)) {
        const { display, position, backgroundColor, [overflow]: how } = style(frame);
        const edge = frame.getBoundingClientRect();
        const isOut = box[start] < edge[start] - 1 || box[end] > edge[end] + 1;
        const isBox = backgroundColor !== "rgba(0, 0, 0, 0)" && display !== "inline";
        if (display === "contents" || frame.matches("html, body")) continue;
        canScroll ||= how === "auto" || how === "scroll";
        if (isOut && isLongName) canScroll = true;
        if (isOut && !canScroll && how !== "visible") faults.push(`Cut short: "${text}" by ${name(frame)}`);
        else if (isOut && !canScroll && isBox && start === "left" && style(element).position !== "absolute") {
          faults.push(`Spills: "${text}" out of ${name(frame)}`);
        }
        if (how !== "visible") {
          box[start] = Math.max(box[start], edge[start]);
          box[end] = Math.min(box[end], edge[end]);
        }
        if (position === "fixed") break;
      }
      if (start === "left" && !canScroll && (box.left < -1 || box.right > root.clientWidth + 1)) {
        faults.push(`Off the screen: "${text}"`);
      }
    }
    return box;
  }

  const lines = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [element, text] = [walker.currentNode.parentElement, walker.currentNode.data.trim()];
    // The tiles on the table are a picture that is panned and zoomed.
    if (!text || element.closest(".spoken, .board > svg") || !isShown(element)) continue;
    const range = new Range();
    range.selectNodeContents(walker.currentNode);
    for (const line of range.getClientRects()) {
      if (line.width > 1) lines.push({ element, text, ...inSight(line, element, text.slice(0, 60)) });
    }
  }

  /** Whether a line is on an opaque sheet, bar or bubble that lies over the other on purpose. */
  const isOnSheet = (line, other) =>
    [...ancestors(line.element)].some((frame) => {
      const { position, backgroundColor, backgroundImage, zIndex } = style(frame);
      const isLifted = /absolute|fixed|sticky/.test(position) || zIndex !== "auto";
      const isOpaque = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
      return isLifted && isOpaque && !frame.contains(other.element);
    });

  lines.forEach((one, at) => {
    for (const other of lines.slice(at + 1)) {
      const meets = ([start, end]) =>
        Math.min(one[end], other[end]) - Math.max(one[start], other[start]) > 1.5;
      if (!AXES.every(meets) || one.text === other.text) continue;
      if (isOnSheet(one, other) || isOnSheet(other, one)) continue;
      faults.push(`Overlap: "${one.text.slice(0, 60)}" and "${other.text.slice(0, 60)}"`);
    }
  });
  return [...new Set(faults)];
}
