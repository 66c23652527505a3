declare module "pyodide/pyodide.asm.mjs" {
  export interface Settings {
    instantiateWasm(imports: { env: WebAssembly.ModuleImports }, done: unknown): unknown;
  }
  export default function create(settings: Settings): never;
}
