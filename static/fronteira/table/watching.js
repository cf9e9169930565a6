// An onlooker's table.

import { follow } from "./live.js";

follow();
