// The recommended rules of ESLint and typescript-eslint. `make lint-web` runs it from the top of the repository.
import javascript from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  javascript.configs.recommended,
  { rules: { "max-len": ["error", 120], "no-restricted-properties": ["error", { property: "innerHTML" }] } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.cjs", "**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
);
