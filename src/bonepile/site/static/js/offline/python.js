/** Starting Pyodide with Bonepile's modules in it. */

const MODULES = "/modules";

/** @param {string} address Of the bundle that offline/runtime.py writes. */
async function download(address) {
  const { body } = await fetch(address);
  const unzipped = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unzipped.arrayBuffer());
}

/**
 * @param {any} files Pyodide's file system.
 * @param {Uint8Array} bundle
 */
function unpack(files, bundle) {
  let at = bundle.indexOf(10) + 1;
  for (const [name, length] of JSON.parse(new TextDecoder().decode(bundle.subarray(0, at)))) {
    const path = `${MODULES}/${name}`;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bundle.subarray(at, at + length), { canOwn: true });
    at += length;
  }
}

/**
 * @param {import("./client.js").Runtime} runtime
 * @param {string} root Of the site's files.
 */
export async function loadPython(runtime, root) {
  const [folder, bundle] = [root + runtime.pyodide, download(root + runtime.modules)];
  const [{ loadPyodide }, core] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  return loadPyodide({
    indexURL: folder,
    createPyodideModule: core.default,
    lockFileContents: { info: runtime.info, packages: {} },
    packageBaseUrl: folder,
    env: { PYTHONPATH: MODULES, PYDANTIC_DISABLE_PLUGINS: "1" },
    fsInit: async (/** @type {any} */ files) => unpack(files, await bundle),
  });
}
