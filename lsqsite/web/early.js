import { python } from "./python.js";

// The lab reports a failure when it asks in its turn.
python.ready().catch(() => {});
