// The explorer: the panes of web/panes/ for one program, with a Find box and an address that names the pinned line.
//
// editor/explorer/page.cpp joins this and all that it imports into one script, by leaving out each line that begins
// with `import`. So an import must fit on one line, and no two of these files may declare the same name.
import { Chooser } from "../panes/chooser.js";
import { findElement } from "../panes/elements.js";
import { nameOfKey, Panes } from "../panes/panes.js";
import { Finder } from "./finder.js";

/** @import { Listing } from "../panes/listing.js" */

/** @type {{name: string, shown: string[], listings: Listing[]}} The first listing is the source. */
const program = JSON.parse(findElement("#data", HTMLElement).textContent);
const panes = new Panes(findElement("main", HTMLElement));
const finder = new Finder(findElement("input", HTMLInputElement), findElement("output", HTMLElement), panes);
const chooser = new Chooser(findElement("nav", HTMLElement), program.listings, program.shown, showPanes);

/** @param {string[]} ids */
function showPanes(ids) {
  panes.show(program.listings.filter((listing) => ids.includes(listing.id)));
  finder.follow();
}

/**
 * The keys that work in every pane, and on the buttons too.
 * @param {KeyboardEvent} event
 */
function pressPageKey(event) {
  if (event.target instanceof HTMLInputElement) return;
  const key = nameOfKey(event);
  const listing = program.listings[Number(key) - 1];
  if (listing) chooser.toggle(listing.id);
  else if (key === "/") finder.focus();
  else return;
  event.preventDefault();
}

/** `#L4` pins line 4. A line past the end means the last. */
function readAddress() {
  const line = Number(location.hash.match(/^#L(\d+)$/)?.[1] ?? 0);
  if (line > 0) panes.goToLine(Math.min(line, program.listings[0]?.text.split("\n").length ?? 0));
  panes.pin(line > 0);
}

function writeAddress() {
  const hash = panes.place.pinned ? `#L${panes.place.line}` : "";
  if (hash !== location.hash) history.replaceState(null, "", location.pathname + location.search + hash);
}

document.title = `${program.name} – DJ explorer`;
findElement("h1", HTMLElement).textContent = program.name;
findElement("#last-pane", HTMLElement).textContent = String(program.listings.length);
[...chooser.buttons.values()].forEach((button, index) => {
  button.ariaKeyShortcuts = String(index + 1);
  // After a click the keys should still move in a pane. A press of Enter or Space, which counts no clicks, stays here.
  button.addEventListener("click", (event) => event.detail > 0 && panes.current?.sheet.viewport.focus());
});

addEventListener("keydown", pressPageKey);
addEventListener("focusin", () => finder.follow());
addEventListener("hashchange", readAddress);
// Not at every move, since browsers limit how often an address may change, and a held key moves many times.
addEventListener("keyup", writeAddress);
addEventListener("click", writeAddress);

showPanes(program.shown);
panes.goToLine(1);
readAddress();
// An editor that shows this page loads it again at each save, and the keyboard must stay with the editor.
const focusPane = () => panes.current?.sheet.viewport.focus();
if (document.hasFocus()) focusPane();
else addEventListener("focus", focusPane, { once: true });
