import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target/", "crates/web/app/src/binding/"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // Tests run in Node, and pass functions to the browser.
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
