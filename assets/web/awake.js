// Keeps the screen on. Plain http has no Wake Lock, but no phone sleeps while it plays a film.
(() => {
  "use strict";

  // Black and silent. scripts/make_awake_film.py writes the next line.
  const FILM = "data:video/mp4;base64,AAAAIGZ0eXBpc29tAAACAGlzb21pc28yYXZjMW1wNDEAAAVwbW9vdgAAAGxtdmhkAAAAAAAAAAAAAAAAAAAfQAAAfQAAAQAAAQAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAwAAAmp0cmFrAAAAXHRraGQAAAADAAAAAAAAAAAAAAABAAAAAAAAfQAAAAAAAAAAAAAAAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAAEAAAABAAAAAAAAkZWR0cwAAABxlbHN0AAAAAAAAAAEAAH0AAAAAAAABAAAAAAHibWRpYQAAACBtZGhkAAAAAAAAAAAAAAAAAABAAAABAABVxAAAAAAALWhkbHIAAAAAAAAAAHZpZGUAAAAAAAAAAAAAAABWaWRlb0hhbmRsZXIAAAABjW1pbmYAAAAUdm1oZAAAAAEAAAAAAAAAAAAAACRkaW5mAAAAHGRyZWYAAAAAAAAAAQAAAAx1cmwgAAAAAQAAAU1zdGJsAAAAuXN0c2QAAAAAAAAAAQAAAKlhdmMxAAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAEAAQABIAAAASAAAAAAAAAABDExhdmMgbGlieDI2NAAAAAAAAAAAAAAAAAAAAAAAAAAAGP//AAAAL2F2Y0MBQsAK/+EAF2dCwArZBCbARAAAAwAEAAADAAg8SJkgAQAFaMuDyyAAAAAQcGFzcAAAAAEAAAABAAAAFGJ0cnQAAAAAAAAAegAAAAAAAAAYc3R0cwAAAAAAAAABAAAABAAAQAAAAAAUc3RzcwAAAAAAAAABAAAAAQAAABxzdHNjAAAAAAAAAAEAAAABAAAAAQAAAAEAAAAkc3RzegAAAAAAAAAAAAAABAAAAB4AAAAKAAAACwAAAAoAAAAgc3RjbwAAAAAAAAAEAAAFpAAABeIAAAYMAAAGNwAAAlV0cmFrAAAAXHRraGQAAAADAAAAAAAAAAAAAAACAAAAAAAAfQAAAAAAAAAAAAAAAAEBAAAAAAEAAAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAABAAAAAAAAAAAAAAAAAAAAkZWR0cwAAABxlbHN0AAAAAAAAAAEAAH0AAAAEAAABAAAAAAHNbWRpYQAAACBtZGhkAAAAAAAAAAAAAAAAAAAfQAAAgQBVxAAAAAAALWhkbHIAAAAAAAAAAHNvdW4AAAAAAAAAAAAAAABTb3VuZEhhbmRsZXIAAAABeG1pbmYAAAAQc21oZAAAAAAAAAAAAAAAJGRpbmYAAAAcZHJlZgAAAAAAAAABAAAADHVybCAAAAABAAABPHN0YmwAAAB+c3RzZAAAAAAAAAABAAAAbm1wNGEAAAAAAAAAAQAAAAAAAAAAAAEAEAAAAAAfQAAAAAAANmVzZHMAAAAAA4CAgCUAAgAEgICAF0AVAAAAAAAfQAAAAP8FgICABRWIVuUABoCAgAECAAAAFGJ0cnQAAAAAAAAfQAAAAP8AAAAgc3R0cwAAAAAAAAACAAAAIAAABAAAAAABAAABAAAAAChzdHNjAAAAAAAAAAIAAAABAAAAAQAAAAEAAAACAAAACAAAAAEAAAAUc3RzegAAAAAAAAAEAAAAIQAAACRzdGNvAAAAAAAAAAUAAAWgAAAFwgAABewAAAYXAAAGQQAAABpzZ3BkAQAAAHJvbGwAAAACAAAAAf//AAAAHHNiZ3AAAAAAcm9sbAAAAAEAAAAhAAAAAQAAAD11ZHRhAAAANW1ldGEAAAAAAAAAIWhkbHIAAAAAAAAAAG1kaXJhcHBsAAAAAAAAAAAAAAAACGlsc3QAAAAIZnJlZQAAAMltZGF0ARggBwAAABpliIQF////D0UAAVefJycnXXXXXXXXXXXXgAEYIAcBGCAHARggBwEYIAcBGCAHARggBwEYIAcBGCAHAAAABkGaOAv4RgEYIAcBGCAHARggBwEYIAcBGCAHARggBwEYIAcBGCAHAAAAB0GaVALeEYABGCAHARggBwEYIAcBGCAHARggBwEYIAcBGCAHARggBwAAAAZBmmAV8IwBGCAHARggBwEYIAcBGCAHARggBwEYIAcBGCAHARggBw==";
  const REWIND_AFTER_SECONDS = 2;
  let lock, film;

  function makeFilm() {
    const video = Object.assign(document.createElement("video"), { src: FILM, playsInline: true });
    // Safari sleeps through a film that is muted or loops, so this one is rewound instead.
    video.muted = !navigator.vendor.startsWith("Apple");
    video.addEventListener("timeupdate", () => video.currentTime > REWIND_AFTER_SECONDS && (video.currentTime = 0));
    video.addEventListener("ended", stayAwake);
    // The table's music plays on.
    if (navigator.audioSession) navigator.audioSession.type = "ambient";
    // Chrome heeds a muted film if it takes a fifth of the page, even behind the app.
    video.style.cssText = "position:fixed;top:0;left:0;width:50%;height:50%;z-index:-1;opacity:.01;pointer-events:none";
    video.disableRemotePlayback = video.disablePictureInPicture = true;
    video.setAttribute("aria-hidden", true);
    // Android's WeChat would otherwise take it to a player of its own.
    video.setAttribute("x5-video-player-type", "h5-page");
    return document.body.appendChild(video);
  }

  // Safari grants either only to a tap, so each tap tries again.
  function stayAwake() {
    if (document.hidden) return film?.pause();
    // In a home-screen app, iOS 16.4 to 18.3 grant a lock that does nothing: WebKit bug 254545.
    if (!navigator.wakeLock || navigator.standalone) {
      film = film || makeFilm();
      if (film.paused) film.play().catch(() => {});
    }
    if (navigator.wakeLock && (!lock || lock.released)) {
      navigator.wakeLock.request("screen").then((granted) => (lock = granted), () => {});
    }
  }

  Link.on("ready", stayAwake);
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("pointerup", stayAwake, true);
})();
