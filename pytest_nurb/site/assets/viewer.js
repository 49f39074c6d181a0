// The viewer and the thumbnails. three.js and each mesh are loaded only when one is to be drawn.
"use strict";
(() => {
  const STEP = Math.PI / 18;
  const DOLLY_AND_ROTATE = 3; // THREE.TOUCH.DOLLY_ROTATE
  const PLAY_MS = 3000;
  const STILL = matchMedia("(prefers-reduced-motion: reduce)");

  const meshes = new Map();
  window.nurbMesh = (name, mesh) => meshes.set(name, mesh);

  async function loadView({ solid, kind, highlight, motion }) {
    const files = [solid, highlight, motion].filter(Boolean).map((name) => `geometry/${name}.js`);
    await Promise.all(["assets/vendor/three.js", "assets/stage.js", ...files].map(nurbLoad));
    return { solid: meshes.get(solid), kind, highlight: meshes.get(highlight), motion: meshes.get(motion) };
  }

  // Each arm points as its axis does on the screen.
  function turnAxes(figure, camera) {
    const toCamera = camera.quaternion.clone().invert();
    figure.querySelectorAll(".axes g").forEach((arm, axis) => {
      const { x, y } = new THREE.Vector3().setComponent(axis, 1).applyQuaternion(toCamera);
      arm.querySelector("line").setAttribute("x2", 27 * x);
      arm.querySelector("line").setAttribute("y2", -27 * y);
      arm.querySelector("text").setAttribute("x", 37 * x);
      arm.querySelector("text").setAttribute("y", -37 * y);
    });
  }

  // So that a message's coordinates can be found on the part.
  function showExtent(figure, { min, max }) {
    const mm = (end, axis) => (Math.round(end.getComponent(axis) * 10) / 10 + 0).toFixed(1);
    figure.querySelectorAll(".extent span").forEach((range, axis) => {
      range.textContent = `${mm(min, axis)} to ${mm(max, axis)}`;
    });
  }

  const contextOf = (canvas) =>
    canvas.getContext("webgl2", { alpha: true, antialias: true, preserveDrawingBuffer: true });
  const NO_WEBGL = "This browser has no WebGL 2, so the part cannot be drawn.";

  function startViewer(figure) {
    const canvas = figure.querySelector("canvas");
    const caption = figure.querySelector("figcaption");
    const findings = [...document.querySelectorAll("button[data-solid]")];
    const context = contextOf(canvas);
    const player = figure.querySelector(".player");
    const slider = player?.querySelector("input");
    let stage, controls, shown, playing, chosen = null;

    function fail(reason) {
      figure.dataset.state = "failed";
      figure.querySelector("[data-reason]").textContent = reason;
    }

    function draw() {
      stage.draw();
      turnAxes(figure, stage.camera);
    }

    function moveTo(share) {
      cancelAnimationFrame(playing);
      slider.value = figure.dataset.moved = share;
      stage.pose(share);
      draw();
    }

    function play() {
      const start = performance.now();
      (function step() {
        const share = Math.min((performance.now() - start) / PLAY_MS, 1);
        moveTo(share);
        if (share < 1) playing = requestAnimationFrame(step);
      })();
    }

    function frame(direction) {
      const { subject } = stage;
      const distance = stage.frame(1.2, subject, stage.faultBounds ? stage.towardsFault() : direction);
      controls.target.copy(subject.center);
      controls.minDistance = distance / 4;
      controls.maxDistance = distance * 2.5;
      controls.update();
      draw();
    }

    function setUp() {
      stage = new NurbStage(canvas, context);
      controls = new THREE.OrbitControls(stage.camera, canvas);
      // The part only turns and zooms about a point of its own, so it cannot leave the view.
      controls.enablePan = false;
      controls.touches.TWO = DOLLY_AND_ROTATE;
      // A bare wheel, and a finger that moves up or down, scroll the page. A pinch counts as Ctrl.
      canvas.style.touchAction = "pan-y";
      figure.addEventListener("wheel", (event) => {
        if (!event.ctrlKey && !event.metaKey) event.stopPropagation();
      }, { capture: true, passive: true });
      controls.addEventListener("change", draw);
      stage.resize(canvas.clientWidth, canvas.clientHeight);
      new ResizeObserver(() => {
        if (!canvas.clientWidth) return;
        stage.resize(canvas.clientWidth, canvas.clientHeight);
        draw();
      }).observe(canvas);
      canvas.addEventListener("webglcontextrestored", draw);
    }

    async function choose(finding) {
      chosen = finding;
      for (const each of findings) each.setAttribute("aria-pressed", each === finding);
      const { dataset } = finding ?? figure;
      let view;
      try {
        view = await loadView(dataset);
      } catch (error) {
        return fail(error.message);
      }
      if (chosen !== finding) return;
      figure.dataset.state = "drawn";
      if (!stage) setUp();
      cancelAnimationFrame(playing);
      stage.show(view);
      if (shown === dataset) draw(); // only the theme changed
      else frame(shown && stage.camera.position.clone().sub(controls.target));
      if (player) player.hidden = !view.motion;
      if (view.motion) shown === dataset || STILL.matches ? moveTo(1) : play();
      shown = dataset;
      showExtent(figure, stage.extent);
      caption.textContent = dataset.caption;
    }

    function pick(finding) {
      nurbAddress.set("check", finding ? findings.indexOf(finding) + 1 : 0);
      figure.scrollIntoView({ block: "nearest" });
      choose(finding);
    }

    if (!context) {
      for (const each of findings) each.disabled = true;
      return fail(NO_WEBGL);
    }
    const moves = {
      ArrowLeft: () => controls.rotateLeft(-STEP),
      ArrowRight: () => controls.rotateLeft(STEP),
      ArrowUp: () => controls.rotateUp(-STEP),
      ArrowDown: () => controls.rotateUp(STEP),
      "+": () => controls.dollyIn(0.8),
      "=": () => controls.dollyIn(0.8),
      "-": () => controls.dollyOut(0.8),
      0: () => frame(),
      Escape: () => pick(null),
    };
    canvas.addEventListener("keydown", (event) => {
      if (!stage || !moves[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      moves[event.key]();
    });
    for (const tool of figure.querySelectorAll("[data-key]")) {
      tool.addEventListener("click", moves[tool.dataset.key]);
    }
    player?.querySelector("button").addEventListener("click", play);
    slider?.addEventListener("input", () => moveTo(slider.valueAsNumber));
    for (const each of findings) {
      each.addEventListener("click", () => pick(each === chosen ? null : each));
    }
    addEventListener("themechange", () => choose(chosen));
    const linked = findings.find((each) => `#${each.dataset.check}` === location.hash);
    const picked = nurbAddress.get("check");
    const first = picked ? findings[picked - 1] : linked ?? findings.find((each) => "focus" in each.dataset);
    choose(first ?? null);
  }

  // A page may hold few WebGL contexts, so one draws every thumbnail as it comes into view.
  function startThumbnails(thumbnails) {
    const canvas = document.createElement("canvas");
    const context = contextOf(canvas);
    let stage;

    function fail(thumbnail, reason) {
      thumbnail.dataset.state = "failed";
      thumbnail.querySelector("[data-reason]").textContent = reason;
    }

    async function draw(thumbnail) {
      let view;
      try {
        view = await loadView(thumbnail.dataset);
      } catch (error) {
        return fail(thumbnail, error.message);
      }
      await new Promise((resolve) => setTimeout(resolve)); // the page stays responsive between pictures
      if (!thumbnail.clientWidth) return watcher.observe(thumbnail);
      stage ??= new NurbStage(canvas, context);
      stage.resize(thumbnail.clientWidth, thumbnail.clientHeight);
      stage.show(view);
      stage.frame(1.06);
      stage.draw();
      const picture = thumbnail.querySelector("canvas");
      [picture.width, picture.height] = [canvas.width, canvas.height];
      picture.getContext("2d").drawImage(canvas, 0, 0);
      thumbnail.dataset.state = "drawn";
    }

    if (!context) return thumbnails.forEach((each) => fail(each, NO_WEBGL));
    const watcher = new IntersectionObserver((entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        draw(target);
      }
    }, { rootMargin: "100px" });
    const watch = () => thumbnails.forEach((each) => watcher.observe(each));
    addEventListener("themechange", watch);
    watch();
  }

  document.querySelectorAll(".viewer[data-solid]").forEach(startViewer);
  const thumbnails = [...document.querySelectorAll(".thumbnail[data-solid]")];
  if (thumbnails.length) startThumbnails(thumbnails);
})();
