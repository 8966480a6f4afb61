document.getElementById("print").addEventListener("click", () => window.print());

// Letter's height inside the margins, less a little for rounding. A4 is taller.
const PAGE_PIXELS = (254 / 25.4) * 96;
const TYPE_SIZES = [9.5, 9, 8.5, 8, 7.5, 7, 6.5];

// Only the browser knows its fonts, so it finds the largest type that keeps a sheet to one page.
function fitToOnePage(main) {
  main.classList.add("measured");
  const fits = TYPE_SIZES.some((size) => {
    main.style.setProperty("--type", `${size}pt`);
    return main.offsetHeight <= PAGE_PIXELS;
  });
  if (!fits) main.style.removeProperty("--type");
  main.classList.remove("measured");
}

if (document.querySelector(".halves")) fitToOnePage(document.querySelector("main"));
