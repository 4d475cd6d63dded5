/** Every address is made here, so that the site works under any path, with or without a server. */

const { dataset } = document.documentElement;

/** Where the pages are, with a slash at its end. */
export const base = new URL(dataset.base ?? "/", location.href);

/** Whether this is the site of plain files, which has no server behind it. */
export const isStatic = "static" in dataset;

/** Where its files are. Each language but English has its pages in a folder below. */
export const root = new URL(dataset.static ?? base, location.href);

/**
 * The whole address of a page.
 * @param {string} path As if the site were served at the root: `/new?game=draw`, `/t/${id}`.
 */
export function url(path) {
  const address = new URL(`.${path}`, base);
  if (isStatic) {
    // Each page is a folder. One page serves for all tables, and one for all puzzles.
    const [, kind, id] = /^\/(t|puzzle)\/([^/?#]+)/.exec(path) ?? [];
    if (id) address.searchParams.set("id", id);
    address.pathname = id ? `${base.pathname}${kind}/` : address.pathname.replace(/\/?$/, "/");
  }
  return address.href;
}
