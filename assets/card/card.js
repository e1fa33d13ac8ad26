// A card that a player took away. companion/ui/passing/card_link.py writes the digits that it reads.
// In ES5, with touch and mouse events, for the old WebViews inside chat apps.
(function () {
  "use strict";

  var WORDS = {/* words */};
  var COMMON = "abcdefghijklmnopqrstuvwxyz ,.:'-\n\t";
  var OLD_MS = 3 * 3600 * 1000;
  var GHOST_MS = 1000;
  var SMALLEST_PX = 7;
  var secret = byId("secret");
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

  // The tab's own storage keeps it through a reload. Where that is refused, it lasts until then.
  function takeFragment() {
    var fragment = location.hash.slice(1);
    if (fragment) history.replaceState(null, "", location.pathname);
    try {
      if (fragment) sessionStorage.setItem("card", fragment);
      return sessionStorage.getItem("card");
    } catch (refused) {
      return fragment;
    }
  }

  function clock(date) {
    function two(number) {
      return ("0" + number).slice(-2);
    }
    var day = [date.getFullYear(), two(date.getMonth() + 1), two(date.getDate())].join("-");
    return day + " " + two(date.getHours()) + ":" + two(date.getMinutes());
  }

  function warnIfOld() {
    if (card) say("trouble", new Date() - card.taken > OLD_MS && WORDS.old[card.language]);
  }

  function languageFor(locale) {
    if (/^(yue|zh-(hant|tw|hk|mo))/i.test(locale)) return "zh-Hant";
    return /^zh/i.test(locale) ? "zh" : "en";
  }

  function open() {
    var fragment = takeFragment();
    cover();
    card = fragment ? read(fragment) : null;
    var language = card ? card.language : languageFor(navigator.language);
    document.documentElement.lang = language === "zh" ? "zh-CN" : language;
    document.title = WORDS.title[language];
    say("stamp", WORDS.stamp[language]);
    say("game", card ? card.game : WORDS.title[language]);
    say("player", card && card.player);
    say("taken", card && WORDS.taken[language].replace("{time}", clock(card.taken)));
    ["hold", "no_swap", "keep"].forEach(function (id) {
      say(id, card && WORDS[id][language]);
    });
    say("trouble", !card && WORDS[fragment ? "damaged" : "empty"][language]);
    warnIfOld();
  }

  function cover() {
    secret.hidden = true;
    secret.textContent = "";
  }

  // The type size goes by the link's length, which is the same for the whole table.
  function show() {
    var size = card.size > 1600 ? 13 : 15;
    cover();
    card.lines.forEach(function (words, index) {
      secret.appendChild(document.createElement(index % 2 ? "dd" : "dt")).textContent = words;
    });
    secret.hidden = false;
    // The finger that holds the card can't also scroll it.
    do secret.style.fontSize = size + "px";
    while (secret.scrollHeight > secret.clientHeight && --size >= SMALLEST_PX);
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
  on(document, "visibilitychange", cover);
  on(document, "visibilitychange", warnIfOld);
  on(window, "contextmenu", function (event) {
    event.preventDefault();
  });
  on(window, "hashchange", open);
  open();
})();
