// The pages and forms work without this script. It keeps a page true, and a draft safe.

const page = document.documentElement;
const top = new URL(page.dataset.top ?? "", location.href);
const root = new URL(page.dataset.root ?? "", location.href);
const FOLDER_KEY = `agora folder ${top.pathname}`;

/** @template {Element} T @param {string} selector @param {new () => T} kind @param {ParentNode} within */
const all = (selector, kind, within = document) =>
  [...within.querySelectorAll(selector)].flatMap((it) => (it instanceof kind ? [it] : []));

/** @param {Response} response */
const parsed = async (response) =>
  new DOMParser().parseFromString(await response.text(), "text/html");

// Times, in the reader's zone

/** @param {ParentNode} within */
function showTimes(within) {
  for (const time of all("time[data-style]", HTMLTimeElement, within)) {
    const at = new Date(time.dateTime);
    const minutes = Math.floor((Date.now() - at.getTime()) / 60_000);
    const text = time.dataset.style === "ago" && minutes < 7 * 1440 ? ago(minutes) : clock(at);
    if (time.textContent !== text) time.textContent = text;
    time.title = FULL.format(at);
  }
}

const FULL = new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
const TODAY = new Intl.DateTimeFormat([], { timeStyle: "short" });

/** @param {Date} at */
const clock = (at) => (at.toDateString() === new Date().toDateString() ? TODAY : FULL).format(at);

/** @param {number} minutes */
function ago(minutes) {
  if (minutes < 1) return "just now";
  if (minutes < 120) return `${minutes} min ago`;
  return minutes < 2880 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}

// Drafts. A form that was typed in is left alone by a refresh, and comes back after a reload.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @param {HTMLFormElement} form */
const controls = (form) => /** @type {Control[]} */ ([...form.querySelectorAll("input, textarea, select")]);

/** @param {HTMLFormElement} form */
const draftKey = (form) => `agora draft ${document.body.dataset.seat} ${form.getAttribute("id")}`;

/** @param {Control} control */
const tickable = (control) => control instanceof HTMLInputElement && control.type === "checkbox" && control;

/** Hidden fields too: they say which version the draft began from. @param {HTMLFormElement} form */
const drafted = (form) => controls(form).filter((it) => it.type !== "file" && !["csrf", "back"].includes(it.name));

/** @param {Control} control */
const fieldKey = (control) => (tickable(control) ? `${control.name} ${control.value}` : control.name);

/** @param {Control} control */
function isEdited(control) {
  if (control instanceof HTMLSelectElement) {
    return control.selectedIndex !== Math.max([...control.options].findIndex((it) => it.defaultSelected), 0);
  }
  const box = tickable(control);
  return box ? box.checked !== box.defaultChecked : control.value !== control.defaultValue;
}

/** @param {HTMLFormElement} form */
function noteDraft(form) {
  const isDraft = form.toggleAttribute("data-draft", controls(form).some(isEdited));
  if (form.method !== "post" || !document.body.dataset.seat) return;
  if (!isDraft) return sessionStorage.removeItem(draftKey(form));
  const fields = drafted(form).map((it) => [fieldKey(it), (tickable(it) || { checked: it.value }).checked]);
  sessionStorage.setItem(draftKey(form), JSON.stringify(Object.fromEntries(fields)));
}

function restoreDrafts() {
  for (const form of all("form[id]:not([data-draft])", HTMLFormElement)) {
    const saved = JSON.parse(sessionStorage.getItem(draftKey(form)) ?? "null");
    if (!saved) continue;
    for (const control of drafted(form).filter((it) => fieldKey(it) in saved)) {
      Object.assign(control, { [tickable(control) ? "checked" : "value"]: saved[fieldKey(control)] });
    }
    form.closest("details")?.setAttribute("open", "");
    noteDraft(form);
  }
}

/** Words beside a form, or none. @param {HTMLFormElement} form @param {string} [text] */
function say(form, text, isRefusal = true) {
  form.querySelector(".said")?.remove();
  if (!text) return;
  const said = Object.assign(document.createElement("p"), { textContent: text, role: "alert" });
  said.className = isRefusal ? "said refusal" : "said";
  said.dataset.own = "";
  form.append(said);
}

// Bringing the page up to date in place

/** An element's own `id`: a form's property of that name could be one of its fields. @param {Node} node */
const idOf = (node) => (node instanceof Element ? node.getAttribute("id") : null);

/** @param {Node} node */
const isOurs = (node) => node instanceof Element && node.hasAttribute("data-own");

const IN_USE = "form[data-draft], form[aria-busy]";

/** @param {Node} old @param {Node} fresh */
function update(old, fresh) {
  if (!(old instanceof Element && fresh instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("form[data-overtaken]")) {
    // Its sender has been told that the thing has changed, and now sees it as it is.
    const [ours, theirs] = [old, fresh].map((it) => it.querySelector("[name=seen]"));
    ours?.setAttribute("value", theirs?.getAttribute("value") ?? "");
    old.removeAttribute("data-overtaken");
  }
  if (isOurs(old) || old.matches(IN_USE)) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "style") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  updateChildren(old, fresh);
  if (old instanceof HTMLFormElement && controls(old).some(isEdited)) old.reset();
}

/** Nodes that stay are not moved, since a move would drop the focus. @param {Element} old @param {Element} fresh */
function updateChildren(old, fresh) {
  const unused = new Set([...old.childNodes].filter((it) => !isOurs(it) || idOf(it)));
  const byId = new Map([...unused].map((it) => [idOf(it), it]));
  const pairs = [...fresh.childNodes].map((node) => {
    let match = idOf(node) ? byId.get(idOf(node)) : undefined;
    if (!idOf(node)) for (const it of unused) if (!idOf(it) && it.nodeName === node.nodeName) { match = it; break; }
    if (match) unused.delete(match);
    return { node, match };
  });
  for (const gone of unused) {
    const draft = gone instanceof Element && (gone.matches(IN_USE) ? gone : gone.querySelector(IN_USE));
    if (!(draft instanceof HTMLFormElement)) gone.remove();
    else if (!draft.ariaBusy && !draft.querySelector(".said")) say(draft, "This has changed meanwhile. Your draft stays until you clear it.");
  }
  const placed = new Set(pairs.map((it) => it.match));
  let at = old.firstChild;
  for (const { node, match } of pairs) {
    while (at && !placed.has(at)) at = at.nextSibling;
    if (at && match === at) at = at.nextSibling;
    else old.insertBefore(match ?? node, at);
    if (match) update(match, node);
  }
}

const isAtEnd = () => innerHeight + scrollY >= page.scrollHeight - 40;
const followsEnd = () => document.querySelector("main[data-from]") !== null && isAtEnd();

/** What the reader is looking at: where they type, or else the first item in view. */
function landmark() {
  const inView = (/** @type {Element} */ it) => it.getBoundingClientRect().bottom > 0 && it.getBoundingClientRect().top < innerHeight;
  const typing = document.activeElement?.closest("form");
  if (typing && !typing.closest(".composer") && inView(typing)) return typing;
  return scrollY ? all("main :is(article, li, tr, a)[id]", Element).find(inView) : undefined;
}

/** @param {Document} fresh */
function show(fresh) {
  const [follows, mark, focused] = [followsEnd(), landmark(), document.activeElement];
  const was = mark?.getBoundingClientRect().top ?? 0;
  const place = focused?.closest("main [id]:not(form)");
  showTimes(fresh);
  document.title = fresh.title;
  updateChildren(document.body, fresh.body);
  restoreDrafts();
  if (focused instanceof HTMLElement && document.activeElement !== focused) {
    const heir = place?.isConnected ? place.querySelector("button") : null;
    (focused.isConnected ? focused : (heir ?? document.querySelector("main")))?.focus({ preventScroll: true });
  }
  if (follows) scrollTo(0, page.scrollHeight);
  else if (mark?.isConnected) scrollBy(0, mark.getBoundingClientRect().top - was);
}

let [asked, shown, isLeaving] = [0, 0, false];

async function refresh() {
  const [address, number] = [new URL(location.href), ++asked];
  const { from, newAfter } = document.querySelector("main")?.dataset ?? {};
  if (from && !isAtEnd()) address.searchParams.set("from", from);
  if (newAfter) address.searchParams.set("new_after", newAfter);
  const response = await fetch(address);
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
  if (!response.ok) {
    // A form may just have removed what the page shows, and then says where to go.
    if (!isLeaving && !document.querySelector("form[aria-busy]")) location.reload();
    return;
  }
  const fresh = await parsed(response);
  if (number > shown) show(fresh);
  shown = Math.max(shown, number);
}

// Live

let [isStale, isRefreshing, isConnected, hasOpened] = [false, false, false, false];

/** @param {string} text */
function showConnection(text) {
  for (const it of all("#connection", HTMLElement)) it.textContent = text;
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One at a time, with rests between, so that a busy team cannot make a tab a load on the hub. */
async function refreshSoon() {
  isStale = true;
  if (isRefreshing) return;
  isRefreshing = true;
  while (isStale) {
    isStale = false;
    const began = performance.now();
    try {
      if (document.body.dataset.live === "on") await refresh();
      if (isConnected) showConnection("");
    } catch {
      showConnection("The hub does not answer, so this page may be out of date. Trying again…");
      isStale = isConnected;
      await pause(1000);
    }
    await pause(Math.max(performance.now() - began, 100));
    for (let waited = 0; document.hidden && waited < 15; waited++) await pause(1000);
  }
  isRefreshing = false;
}

function connect(failures = 0) {
  const socket = new WebSocket(new URL("live", root).href.replace("http", "ws"));
  socket.onmessage = () => {
    [failures, isConnected] = [0, true];
    refreshSoon();
  };
  socket.onclose = () => {
    isConnected = false;
    // A moment later, so that leaving the page shows nothing.
    setTimeout(() => {
      showConnection("The connection is lost, so this page may be out of date. Reconnecting…");
      refreshSoon(); // finds out if the session has ended
      setTimeout(() => connect(failures + 1), Math.min(250 * 2 ** failures, 5000));
    }, 250);
  };
}

// Forms

/** @param {HTMLFormElement} form @param {HTMLElement | null} button */
async function send(form, button) {
  if (form.ariaBusy) return;
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (question && !confirm(question)) return;
  const body = new FormData(form, button);
  const areas = all("textarea", HTMLTextAreaElement, form);
  const sent = areas.map((it) => it.value);
  form.ariaBusy = "true";
  say(form);
  try {
    const response = await fetch(form.getAttribute("action") ?? "", { method: "POST", body, headers: { "X-Agora-Script": "1" } });
    const outcome = (await parsed(response)).getElementById("outcome");
    if (!response.ok) {
      for (const [name, value] of Object.entries(JSON.parse(outcome?.dataset.retryWith ?? "{}"))) {
        for (const control of controls(form)) if (control.name === name) control.value = value;
      }
      if (form.toggleAttribute("data-overtaken", response.status === 409)) refreshSoon();
      return say(form, outcome?.textContent ?? `The hub answered ${response.status}. Try again.`);
    }
    const typedOn = areas.map((it, at) => (it.value === sent[at] ? null : it.value));
    form.reset();
    areas.forEach((it, at) => {
      const text = typedOn[at];
      if (text !== null) it.value = it.name === "body" ? text.replace(sent[at], "") : text;
    });
    for (const it of controls(form)) if (it.name === "once") it.value = String(Math.random());
    noteDraft(form);
    const next = response.headers.get("X-Agora-Next");
    if (next && new URL(next, response.url).href !== location.href) {
      isLeaving = true;
      return location.assign(new URL(next, response.url));
    }
    if (outcome) say(form, outcome.textContent ?? "", false);
    if (form.closest(".composer")) scrollTo(0, page.scrollHeight);
    if (form.matches("[id^=mark-read]")) delete document.querySelector("main")?.dataset.newAfter;
    form.closest("#new-vote, #edit")?.removeAttribute("open");
  } catch {
    return say(form, "The hub did not answer. Send it again: it will not count twice.");
  } finally {
    form.ariaBusy = null;
  }
  await refresh().catch(refreshSoon);
}

/** Receipts are for what a person has opened: once, and only while the page is in view. */
function noteOpening() {
  if (hasOpened || document.hidden) return;
  hasOpened = true;
  for (const form of all("form[data-on-opening]", HTMLFormElement)) {
    fetch(form.getAttribute("action") ?? "", { method: "POST", body: new FormData(form), headers: { "X-Agora-Script": "1" } });
  }
}

/** Offers the members whose ids start with what follows an at sign. @param {HTMLTextAreaElement} area */
function offerMentions(area) {
  area.form?.querySelector(".mentions")?.remove();
  const typed = /(?:^|\s)@([\w-]*)$/.exec(area.value.slice(0, area.selectionStart))?.[1].toLowerCase();
  const names = (area.dataset.mentions ?? "").split(" ").filter((it) => it && typed !== undefined && it.startsWith(typed));
  if (typed === undefined || !names.length) return;
  const offers = Object.assign(document.createElement("div"), { className: "buttons mentions" });
  offers.dataset.own = "";
  for (const name of names.slice(0, 6)) {
    const onclick = () => {
      area.setRangeText(`${name} `, area.selectionStart - typed.length, area.selectionStart, "end");
      area.focus();
      area.dispatchEvent(new Event("input", { bubbles: true }));
    };
    offers.append(Object.assign(document.createElement("button"), { type: "button", textContent: `@${name}`, onclick }));
  }
  area.closest("label")?.after(offers);
}

function startConsole() {
  localStorage.setItem(FOLDER_KEY, root.href);
  showTimes(document);
  setInterval(() => showTimes(document), 30_000);
  restoreDrafts();
  if (document.querySelector("main[data-from]") && !location.hash && !scrollY) scrollTo(0, page.scrollHeight);
  addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || event.target.method !== "post") return;
    event.preventDefault();
    send(event.target, event.submitter);
  });
  addEventListener("input", ({ target }) => {
    const form = target instanceof Element && target.closest("form");
    if (form) noteDraft(form);
    if (target instanceof HTMLTextAreaElement && "mentions" in target.dataset) offerMentions(target);
  });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement && target.type === "reset" && target.form)) return;
    target.form.reset();
    noteDraft(target.form);
    say(target.form);
    refreshSoon();
  });
  addEventListener("keydown", (event) => {
    const area = event.target;
    if (area instanceof HTMLTextAreaElement && area.name === "body" && event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      area.form?.requestSubmit();
    }
  });
  addEventListener("pageshow", () => (isLeaving = false));
  document.addEventListener("visibilitychange", noteOpening);
  noteOpening();
  connect();
}

// Signing in

/** A link from elsewhere comes without the cookie, and a shared one without this browser's folder. */
async function findSession() {
  const folder = localStorage.getItem(FOLDER_KEY);
  if (!folder) return;
  const target = folder + location.pathname.slice(root.pathname.length) + location.search;
  if ((await fetch(target)).status === 401) return;
  if (target + location.hash === location.href) history.replaceState(null, "", top);
  location.replace(target);
}

function fillInLink() {
  if (!location.hash) return;
  for (const input of all("#sign-in input", HTMLInputElement)) {
    input.value = location.hash.slice(1);
    input.closest("label")?.classList.add("unseen");
  }
  history.replaceState(null, "", location.pathname);
  all("#sign-in button", HTMLButtonElement)[0].focus();
}

document.cookie = `agora-zone=${-new Date().getTimezoneOffset()}; path=${top.pathname}; samesite=strict; max-age=31536000`;
if (document.body.dataset.seat) startConsole();
else if (document.getElementById("signed-out")) findSession();
else if (document.getElementById("sign-in")) {
  fillInLink();
  addEventListener("hashchange", fillInLink);
}
