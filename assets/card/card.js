// A card that a player took away. companion/ui/passing/card_link.py writes the digits that it reads.
// In ES5, with touch and mouse events, for the old WebViews inside chat apps.
(function () {
  "use strict";

  var WORDS = {/* words */};
  var COMMON = "abcdefghijklmnopqrstuvwxyz ,.:'-\n\t";
  var OLD_MS = 3 * 3600 * 1000;
  var KEPT_MS = 12 * 3600 * 1000;
  var LOOK_AGAIN_MS = 60 * 1000;
  var KEY = "card " + location.pathname.replace(/[^/]*$/, ""); // one origin may hold several sites
  var GHOST_MS = 1000;
  var SMALLEST_PX = 12;
  var READING_MS = 4000;
  var CREEP_MS = 60;
  var creeping;
  var secret = byId("secret");
  var scanned = null; // what was scanned in this tab, if it is damaged or the browser won't store it
  var card = null;
  var touchedAt = 0;

  function byId(id) {
    return document.getElementById(id);
  }

  function say(id, text) {
    byId(id).textContent = text || "";
    byId(id).hidden = !text;
  }

  function on(target, names, listener) {
    names.split(" ").forEach(function (name) {
      target.addEventListener(name, listener, false);
    });
  }

  function unscrambled(digits) {
    var state = Number(digits.slice(1, 10)) + 1;
    return digits.slice(10).replace(/\d/g, function (digit) {
      state = (state * 48271) % 2147483647;
      return (Number(digit) + 10 - (state % 10)) % 10;
    });
  }

  function check(digits) {
    return digits.split("").reduce(function (total, digit) {
      return (total * 31 + Number(digit) + 1) % 999983;
    }, 0);
  }

  // Null if it is damaged. A chat app may have added something after the digits.
  function read(fragment) {
    var digits = /^1\d{20,4000}/.exec(fragment);
    var plain = digits && unscrambled(digits[0]);
    if (!plain || check(plain.slice(0, -6)) !== Number(plain.slice(-6))) return null;
    var text = plain.slice(4, 4 + Number(plain.slice(0, 4))).replace(/6[6-9]|[7-9]\d|\d{5}/g, function (code) {
      return code.length === 2 ? COMMON.charAt(code - 66) : String.fromCharCode(Number(code));
    });
    var fields = text.split("\t");
    return {
      language: WORDS.title.hasOwnProperty(fields[0]) ? fields[0] : "zh",
      game: fields[1],
      player: fields[2],
      taken: new Date(fields[3] * 1000),
      lines: fields.slice(4),
      size: plain.length
    };
  }

  // Says whether the browser took it. Null throws the stored card away.
  function store(entry) {
    try {
      if (entry) localStorage.setItem(KEY, JSON.stringify(entry));
      else localStorage.removeItem(KEY);
      return true;
    } catch (refused) {
      return false;
    }
  }

  function stored() {
    try {
      return JSON.parse(localStorage.getItem(KEY));
    } catch (refused) {
      return null;
    }
  }

  // It expires by this phone's clock, which the table's may disagree with.
  function takeFragment() {
    if (!location.hash.slice(1)) return;
    scanned = { fragment: location.hash.slice(1), until: Date.now() + KEPT_MS };
    history.replaceState(null, "", location.pathname);
    // The last card goes first, so that storage which is full doesn't bring it back.
    if (read(scanned.fragment) && store(null) && store(scanned)) scanned = null;
  }

  function throwAway() {
    scanned = null;
    store(null);
  }

  function currentFragment() {
    var entry = scanned || stored();
    if (entry && Date.now() < entry.until) return entry.fragment;
    if (entry) throwAway();
    return null;
  }

  function clock(date) {
    function two(number) {
      return ("0" + number).slice(-2);
    }
    var day = [date.getFullYear(), two(date.getMonth() + 1), two(date.getDate())].join("-");
    return day + " " + two(date.getHours()) + ":" + two(date.getMinutes());
  }

  function languageFor(locale) {
    if (/^(yue|zh-(hant|tw|hk|mo))/i.test(locale)) return "zh-Hant";
    return /^zh/i.test(locale) ? "zh" : "en";
  }

  function draw() {
    var fragment = currentFragment();
    card = fragment ? read(fragment) : null;
    var language = card ? card.language : languageFor(navigator.language);
    document.documentElement.lang = language === "zh" ? "zh-CN" : language;
    document.title = WORDS.title[language];
    say("stamp", WORDS.stamp[language]);
    say("game", card ? card.game : WORDS.title[language]);
    say("player", card && card.player);
    say("taken", card && WORDS.taken[language].replace("{time}", clock(card.taken)));
    ["hold", "no_swap", "throw_away"].forEach(function (id) {
      say(id, card && WORDS[id][language]);
    });
    say("keep", card && WORDS[scanned ? "keep_open" : "kept"][language]);
    var trouble = card ? new Date() - card.taken > OLD_MS && "old" : fragment ? "damaged" : "empty";
    say("trouble", trouble && WORDS[trouble][language]);
  }

  function open() {
    cover();
    takeFragment();
    draw();
  }

  function cover() {
    secret.hidden = true;
    secret.textContent = "";
  }

  // The type size goes by the link's length, which is the same for the whole table.
  function show() {
    var size = card.size > 1600 ? SMALLEST_PX : 14;
    cover();
    card.lines.forEach(function (words, index) {
      secret.appendChild(document.createElement(index % 2 ? "dd" : "dt")).textContent = words;
    });
    secret.hidden = false;
    secret.style.fontSize = size + "px";
    if (secret.scrollHeight > secret.clientHeight) secret.style.fontSize = SMALLEST_PX + "px";
    creep(0);
  }

  // The finger that holds the card can't also scroll it, so what is still too long creeps up by itself.
  function creep(top) {
    clearTimeout(creeping);
    secret.scrollTop = top;
    if (!secret.hidden) creeping = setTimeout(creep, top ? CREEP_MS : READING_MS, top + 1);
  }

  on(byId("hold"), "touchstart", function (event) {
    event.preventDefault();
    show();
  });
  on(byId("hold"), "mousedown", function (event) {
    if (!event.button && new Date() - touchedAt > GHOST_MS) show();
  });
  on(byId("hold"), "keydown", function (event) {
    if (event.keyCode === 32 || event.keyCode === 13) show();
  });
  on(window, "touchend touchcancel", function () {
    touchedAt = new Date();
  });
  on(window, "touchend touchcancel mouseup keyup blur pagehide", cover);
  on(byId("throw_away"), "click", function () {
    throwAway();
    open();
  });
  on(document, "visibilitychange", open);
  on(window, "contextmenu", function (event) {
    event.preventDefault();
  });
  // Another tab may have taken the next card.
  on(window, "hashchange storage pageshow", open);
  setInterval(function () {
    if (secret.hidden) draw();
  }, LOOK_AGAIN_MS);
  open();
})();
