// A classic script in the head, for what must be settled before the page is drawn.

// Whether the browser is too old. These are the newest features that the pages cannot do without.
document.documentElement.toggleAttribute(
  "data-too-old",
  !CSS.supports("selector(:has(a))") ||
    !CSS.supports("color", "color-mix(in srgb, red, red)") ||
    !("timeout" in AbortSignal),
);

// With no server to choose the language, each page goes to its twin in the reader's.
if ("static" in document.documentElement.dataset) {
  const { lang } = document.documentElement;
  const twinIn = (/** @type {string | null} */ code) =>
    code && document.querySelector(`link[hreflang="${CSS.escape(code.split("-")[0])}"]`);
  const asked = new URLSearchParams(location.search).get("language");
  let chosen = asked;
  try {
    if (twinIn(asked)) localStorage.setItem("bonepile.language", JSON.stringify(asked));
    else chosen = JSON.parse(localStorage["bonepile.language"]);
  } catch {
    // Nothing has been chosen yet.
  }
  // A link into another language's folder says more than the browser's own languages do.
  const twin = [chosen, ...(lang === "en" ? navigator.languages : [])].map(twinIn).find(Boolean);
  if (twin instanceof HTMLLinkElement && twin.hreflang !== lang) {
    location.replace(twin.href + location.search + location.hash);
  }
}

// The theme.
{
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  const paint = () => {
    const chosen = root.dataset.themeChoice;
    const isDark = chosen === "dark" || (chosen !== "light" && dark.matches);
    root.dataset.theme = isDark ? "dark" : "light";
    document
      .querySelector("meta[name=theme-color]")
      ?.setAttribute("content", isDark ? "#121715" : "#f5f0e4");
  };

  try {
    root.dataset.themeChoice = JSON.parse(localStorage["bonepile.settings"]).theme ?? "system";
  } catch {
    // Nothing is stored yet, so the system decides.
  }
  paint();
  dark.addEventListener("change", paint);
  new MutationObserver(paint).observe(root, { attributeFilter: ["data-theme-choice"] });
}
