// Runs the modules that the file holds as text. Each is given an address, by which the later ones import it.

/** @type {[name: string, source: string][]} */
const modules = JSON.parse(String(document.getElementById("modules")?.textContent));
const addresses = new Map();
for (const [name, source] of modules) {
  const linked = source.replace(/"module:(.+?)"/g, (_, imported) => `"${addresses.get(imported)}"`);
  addresses.set(name, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
}
// Unlike `import()`, this holds back the page's load event, so the keys work as soon as it has loaded.
document.head.append(Object.assign(document.createElement("script"), { type: "module", src: addresses.get("file/file.js") }));

export {};
