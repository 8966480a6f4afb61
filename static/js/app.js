/* What htmx leaves to the page, one job to a module. Listeners run in this order. */
import "./double_taps.js";
import "./notices.js";
import "./taps.js";
import { showDialog } from "./dialogs.js";
import { follow } from "./live.js";
import "./results.js";
import "./cards.js";
import "./folds.js";
import "./times.js";
import "./keys.js";
import "./fields.js";
import "./drafts.js";
import "./downloads.js";
import "./keeping.js";
import "./release.js";
import { dialog, live } from "./page.js";

if (dialog.childElementCount) showDialog(location.href); // its address was opened as a page
if (live.dataset.revision) follow(live.dataset.revision);
