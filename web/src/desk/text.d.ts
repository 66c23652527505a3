// tools/bundle.js gives these to the desk as text.

/** The script of a cell's frame, and the hash by which the page's policy allows it. */
declare const CELL: { script: string; hash: string };
/** The class report's style sheets. */
declare const REPORT_STYLE: string;
