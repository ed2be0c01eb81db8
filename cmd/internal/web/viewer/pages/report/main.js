// The results page, which is both the static report and the live website.

import { byId } from "../shared/dom.js";
import { runPage, unpack } from "../shared/load.js";
import { isServed, reloadForNewReader } from "../shared/session.js";
import { fetchAccount, offerSignIn, reloadIfRenamed, showAccount } from "./account.js";
import { followAttention } from "./attention.js";
import { forfeitsView, historyView, lossesView, opponentsView, ownMapsView, profileView, versionsView } from "./entrant.js";
import { faultsView } from "./faults.js";
import { filtersView, listenToFilters } from "./filters.js";
import { gamesView } from "./games.js";
import { headingView } from "./heading.js";
import { followStatus } from "./live.js";
import { mapsView } from "./maps.js";
import { showNotice } from "./notice.js";
import { challengesPanel, versionsPanel } from "./own.js";
import { PackedSource } from "./packed.js";
import { Panel } from "./panel.js";
import { saveIfAsked } from "./pictures.js";
import { Router } from "./router.js";
import { rulesView } from "./rules.js";
import { ServedSource } from "./served.js";
import { standingsView } from "./standings.js";
import { UploadPanel } from "./uploads.js";
import { watchFrom } from "./watch.js";
import { mapWinsView, moveInGrid, winsView } from "./wins.js";

/** @import {Route} from "./links.js" */

/** @param {import("./source.js").Source} source */
function layOut(source) {
  /** @param {Route} route */
  const byFilter = (route) => route.filter;
  /** @param {Route} route */
  const byEntrant = (route) => route.entrant;
  const heading = new Panel("heading", headingView, byEntrant);
  const front = [
    heading,
    new Panel("standings", standingsView),
    new Panel("wins", winsView),
    new Panel("faults", faultsView),
    new Panel("maps", mapsView),
    new Panel("filters", filtersView, byFilter),
    new Panel("map-wins", mapWinsView, byFilter),
    new Panel("game-list", gamesView, byFilter),
  ];
  const entrant = [
    heading,
    new Panel("profile", profileView, byEntrant),
    new Panel("history", historyView, byEntrant),
    new Panel("versions", versionsView, byEntrant),
    new Panel("forfeits", forfeitsView, byEntrant),
    new Panel("losses", lossesView, byEntrant),
    new Panel("own-maps", ownMapsView, byEntrant),
    new Panel("opponents", opponentsView, byEntrant),
  ];
  const router = new Router(source, { front, entrant });
  listenToFilters(router);
  document.addEventListener("keydown", moveInGrid);
  document.addEventListener("click", saveIfAsked);
  return router;
}

async function runReport() {
  const source = new PackedSource(await unpack());
  if (source.played.some((game) => game.viewable)) await watchFrom(source);
  await layOut(source).start();
}

async function runSite() {
  const source = new ServedSource();
  const router = layOut(source);
  router.pages.entrant.push(versionsPanel(), challengesPanel(source));
  router.pages.guide = [router.pages.front[0], new Panel("rules", rulesView(source))]; // every page has the heading
  byId("rules-link").hidden = false;
  /** @type {UploadPanel | undefined} once it is known who is reading */
  let uploads;
  let revisionOfAccount = "";
  reloadForNewReader();
  offerSignIn();
  followAttention(() => router.resume());
  await followStatus(async (status) => {
    if (!uploads) {
      const account = await fetchAccount();
      showAccount(account);
      router.reader.bot = account?.bot;
      uploads = new UploadPanel(account);
    } else if (status.revision !== revisionOfAccount) {
      await reloadIfRenamed(router.reader.bot);
    }
    revisionOfAccount = status.revision;
    const hasNewTerms = JSON.stringify(status.uploads) !== JSON.stringify(router.reader.terms);
    router.reader.terms = status.uploads;
    if (source.renew(status.revision) || hasNewTerms) router.expire();
    await Promise.all([router.refresh(), uploads.update(status.uploads), showNotice(status.notice)]);
  });
  await router.start();
}

await runPage(isServed ? runSite : runReport);
