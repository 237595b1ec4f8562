import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["game/**", "start.js"], languageOptions: { globals: globals.browser } },
  { files: ["service-worker.js"], languageOptions: { globals: globals.serviceworker } },
  // Tests run in Node, and send functions to the page.
  { files: ["tests/**", "tools/**", "*.config.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
