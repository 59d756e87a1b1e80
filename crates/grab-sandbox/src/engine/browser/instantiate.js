/**
 * Makes an instance whose every import leads to `call`, and returns its exports.
 * @param {WebAssembly.Module} module
 * @param {(from: string, name: string, values: BigUint64Array) => number} call
 * @returns {WebAssembly.Exports}
 */
export function instantiate(module, call) {
  /** @type {WebAssembly.Imports} */
  const imports = Object.create(null);
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= Object.create(null);
    imports[from][name] = (/** @type {(number | bigint)[]} */ ...values) =>
      call(from, name, BigUint64Array.from(values, BigInt));
  }
  return new WebAssembly.Instance(module, imports).exports;
}
