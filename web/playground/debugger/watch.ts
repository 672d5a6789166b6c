// One expression of the user's, such as `list.next.value` or `M[r6]`, evaluated at each stop.
import type { Adapter } from "../core/adapter";
import { find, messageOf } from "../dom";
import { debounced } from "../timing";

export class Watch {
  private readonly field = find("watch", HTMLInputElement);
  private readonly result = find("watch-result", HTMLElement);
  private adapter: Adapter | null = null;

  constructor() {
    this.field.oninput = debounced(async () => this.draw(await this.fetch()));
  }

  connect(adapter: Adapter): void {
    this.adapter = adapter;
  }

  /** Its value, or why it has none. */
  async fetch(): Promise<string> {
    const expression = this.field.value.trim();
    if (expression === "" || !this.adapter) return "";
    return this.adapter
      .request<{ result: string }>("evaluate", { expression, context: "watch" })
      .then(({ result }) => result, messageOf);
  }

  draw(text: string): void {
    this.result.textContent = text;
  }
}
