// Finding and making elements. A file's names only ever become text nodes.

/** @template {HTMLElement} [T=HTMLElement] @param {string} id @param {new () => T} [type] */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof (type ?? HTMLElement))) throw new Error(`the page has no element "${id}"`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} properties @param {(Node | string)[]} children
 */
export function create(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** Each option's value is its index. @param {HTMLSelectElement} select @param {readonly string[]} labels */
export function fillSelect(select, labels, selected = 0) {
  select.replaceChildren();
  labels.forEach((label, index) => select.add(new Option(label, String(index), false, index === selected)));
}

/** Colours a slider up to its thumb. @param {HTMLInputElement} slider @param {string} text For a screen reader. */
export function showSliderValue(slider, text) {
  slider.style.setProperty("--filled", String(slider.valueAsNumber / Number(slider.max) || 0));
  slider.setAttribute("aria-valuetext", text);
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{ name: string }} named */
export const nameOf = ({ name }) => name.trim() || "(no name)";

/** Adds to what the page has to say, under the character. @param {string} text */
export function notify(text) {
  const notice = byId("notice");
  notice.append(notice.hidden ? text : ` ${text}`);
  notice.hidden = false;
}
