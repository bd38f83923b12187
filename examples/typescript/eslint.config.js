import tseslint from "typescript-eslint";

export default tseslint.config({ ignores: ["src/bindings"] }, tseslint.configs.recommendedTypeChecked, {
  languageOptions: { parserOptions: { projectService: true } },
  rules: { "@typescript-eslint/explicit-function-return-type": "error" },
});
