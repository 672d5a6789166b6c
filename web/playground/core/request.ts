import type { Program as CompileRequest } from "../../core/core";
import { editionFlags, type Program } from "../work/program";

/** The program as the compiler takes it. */
export function toCompile({ source, edition, backEnd }: Program): CompileRequest {
  return {
    ...source,
    flags: editionFlags(edition),
    optimise: backEnd !== "unoptimised",
    layout: backEnd === "course" ? "course" : "own",
  };
}
