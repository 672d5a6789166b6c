// A problem that belongs to no one panel, shown at the foot of the page until it is dismissed.
import { find, messageOf } from "../dom";

const notice = find("notice", HTMLElement);

export function complain(problem: unknown): void {
  notice.hidden = false;
  find("notice-text", HTMLElement).textContent = messageOf(problem);
}

find("dismiss", HTMLButtonElement).onclick = () => (notice.hidden = true);
