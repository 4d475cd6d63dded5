/** Every address is made here, so that the site works under any path, with or without a server. */

const { dataset } = document.documentElement;

/** Where the pages are, with a slash at its end. */
export const base = new URL(dataset.base ?? "/", location.href);

/** Whether this is the site of plain files, which has no server behind it. */
export const isStatic = "static" in dataset;

/**
 * The whole address of a page.
 * @param {string} path As if the site were served at the root: `/new?game=draw`, `/t/${id}`.
 */
export function url(path) {
  const address = new URL(`.${path}`, base);
  if (isStatic) {
    // Each page is a folder, and one page serves for all tables.
    const table = /^\/t\/([^/?#]+)/.exec(path);
    if (table) address.searchParams.set("id", table[1]);
    address.pathname = table ? `${base.pathname}t/` : address.pathname.replace(/\/?$/, "/");
  }
  return address.href;
}
