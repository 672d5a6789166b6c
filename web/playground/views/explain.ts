// The panel for a student's own compiler: its DISM goes in, and the report of `dj-grade explain` comes out.
import type { Explanation } from "../core/protocol";
import { find, withCommas } from "../dom";
import type { Page } from "../page";
import { isDism, type Program } from "../work/program";
import { withLinks } from "./report";

const HEADLINES = {
  right: "Your DISM does what the program should.",
  unknown: "This run cannot be judged.",
  wrong: "Your DISM goes wrong.",
};

export class ExplainPanel {
  private readonly element = find("explain", HTMLElement);
  private readonly result = find("explanation", HTMLElement);
  private readonly debugButton = find("debug-explained", HTMLButtonElement);

  constructor(private readonly page: Page) {
    find("remove-dism", HTMLButtonElement).onclick = () => {
      if (confirm(`Remove ${page.desk.program.ownDism?.name} from this program?`)) page.desk.change({ ownDism: null });
    };
    page.desk.listen({ opened: (program) => this.reset(program), changed: (program) => this.reset(program) });
  }

  show({ verdict, report, step }: Explanation): void {
    const headline = find("verdict", HTMLElement);
    headline.textContent = HEADLINES[verdict];
    headline.className = { right: "good", unknown: "warning", wrong: "error" }[verdict];
    find("report", HTMLElement).replaceChildren(...withLinks(report, this.page.editors));
    this.debugButton.textContent = `Show step ${withCommas(step ?? 0)} in the debugger`;
    this.debugButton.hidden = step === undefined;
    this.result.hidden = false;
  }

  // A report holds only for the files, the input and the edition that it was made from.
  private reset({ source, ownDism }: Program): void {
    this.result.hidden = true;
    this.element.dataset.state = isDism(source) ? "not-dj" : ownDism ? "ready" : "empty";
    find("own-dism-name", HTMLElement).textContent = ownDism?.name ?? "";
  }
}
