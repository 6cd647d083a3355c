// Without this, the maps simply follow one another down the page.
const maps = [...document.querySelectorAll("figure")];
const turns = [...document.querySelectorAll("details")];
const stepper = document.querySelector(".stepper");
const unfold = document.querySelector(".unfold");
const [earlier, play, later, slider] = stepper.children;
const last = maps.length - 1;
let timer = 0;

function show(number) {
  slider.value = number;
  const shown = slider.valueAsNumber;
  maps.forEach((map, index) => map.classList.toggle("away", index !== shown));
  earlier.disabled = shown === 0;
  later.disabled = shown === last;
  if (shown === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  play.textContent = "Play";
}

function step(by) {
  pause();
  show(slider.valueAsNumber + by);
}

earlier.onclick = () => step(-1);
later.onclick = () => step(1);
slider.oninput = () => step(0);
play.onclick = () => {
  if (timer) return pause();
  timer = setInterval(() => show(slider.valueAsNumber + 1), 1600);
  play.textContent = "Pause";
  show((slider.valueAsNumber + 1) % maps.length);
};
onkeydown = (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && event.target !== slider && !event.altKey) step(by);
};
unfold.onclick = onbeforeprint = () => turns.forEach((turn) => (turn.open = true));
stepper.hidden = false;
unfold.hidden = !turns.length;
show(0);
