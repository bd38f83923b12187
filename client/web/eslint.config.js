import tseslint from "typescript-eslint";

export default tseslint.config(
  {
    ignores: ["dist", "site", "src/wasm", "src/game/bindings", "game/studio/wasm", "test-results", "eslint.config.js"],
  },
  tseslint.configs.recommendedTypeChecked,
  {
    languageOptions: {
      parserOptions: {
        project: ["src/tsconfig.json", "game/tsconfig.json", "template/tsconfig.json", "tests/tsconfig.json"],
      },
    },
    rules: {
      // Text from a database must never be read as markup.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  {
    files: ["src/**", "game/**"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
);
