// Every page's script. Each part only adds to a page that already reads well without it.

import { startCopy } from "./copy.js";
import { startGlossary } from "./glossary.js";
import { startLive } from "./live.js";
import { startNavigation } from "./navigation.js";
import { startProgress } from "./progress.js";
import { startQuizzes } from "./quiz.js";
import { startScrolling } from "./scrolling.js";
import { startSearch } from "./search.js";
import { startTabs } from "./tabs.js";
import { startThemeButton } from "./theme.js";
import { startZoom } from "./zoom.js";

startThemeButton();
startTabs();
startQuizzes();
startProgress();
startCopy();
startZoom();
startLive();
startGlossary();
startSearch();
startScrolling();
startNavigation();
