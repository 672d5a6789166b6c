// Modules that build.mjs makes while it bundles the page.

declare module "embedded:core" {
  /** The WebAssembly module, gzipped and then in base64. */
  const text: string;
  export default text;
}

declare module "embedded:worker" {
  /** The bundle of core/worker.ts. */
  const text: string;
  export default text;
}

declare module "embedded:samples" {
  const samples: { name: string; text: string }[];
  export default samples;
}
