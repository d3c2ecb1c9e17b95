// A form of widgets built in the ways that UI libraries build them. Each reports into `state`, as a framework's would.

const SCRIPT = `
window.state = {};
const $ = (css) => document.querySelector(css);
const draw = (list, names, choose, role = 'role=option') => {
  list.innerHTML = names.map((name) => '<li ' + role + '>' + name + '</li>').join('') || '<li>No results</li>';
  list.hidden = false;
  for (const row of list.children) row.onmousedown = (event) => event.preventDefault();
  if (names.length) for (const row of list.children) row.onclick = () => ((list.hidden = true), choose(row.textContent));
};
for (const field of document.querySelectorAll('[name]')) field.addEventListener('change', () => {
  state[field.name] = field.type === 'checkbox' ? field.checked : field.multiple ? [...field.selectedOptions].map((o) => o.value) : field.value;
});

// Controlled: a value that was set through the element's own setter counts as no change.
let tracked = '';
const own = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value');
Object.defineProperty($('#name'), 'value', { get: own.get, set(value) { own.set.call(this, (tracked = value)); } });
$('#name').oninput = ({ target }) => target.value !== tracked && (target.value = state.name = target.value);
$('#phone').oninput = ({ target }) => (target.value = state.phone = target.value.replace(/\\D/g, '').replace(/^(...)(.+)/, '($1) $2'));

// Searches after a pause, empties its input and shows the choice beside it.
let timer;
$('#city').oninput = ({ target }) => {
  clearTimeout(timer);
  timer = setTimeout(async () => {
    target.ariaExpanded = 'true';
    const found = await (await fetch('/cities?q=' + target.value)).json();
    if (target.ariaExpanded !== 'true') return;
    draw($('#cities'), found, (name) => {
      [$('#chosen').textContent, state.city, target.value, target.ariaExpanded] = [name, name, '', 'false'];
    });
  }, 150);
};
$('#city').onblur = ({ target }) => (clearTimeout(timer), ([target.value, target.ariaExpanded, $('#cities').hidden] = ['', 'false', true]));

// Opens on pointerdown into a portal, and draws only the options in view.
$('#year').onpointerdown = () => {
  const pane = document.body.appendChild(document.createElement('div'));
  const close = () => (pane.remove(), ($('#year').ariaExpanded = 'false'));
  pane.style = 'position:fixed;top:0;right:0;height:200px;width:100px;overflow:auto;background:#eee';
  pane.innerHTML = '<ul role=listbox id=years style="height:1200px;margin:0;box-sizing:border-box;line-height:20px"></ul>';
  pane.onscroll = () => {
    const first = Math.floor(pane.scrollTop / 20);
    pane.firstChild.style.paddingTop = first * 20 + 'px';
    const names = Array.from({ length: Math.min(11, 60 - first) }, (_, index) => 1950 + first + index);
    draw(pane.firstChild, names, (name) => (close(), ($('#year').textContent = state.year = name)));
  };
  pane.onscroll();
  $('#year').ariaExpanded = 'true';
  onkeydown = ({ key }) => key === 'Escape' && close();
};

$('#plain').onclick = () => draw($('#plains'), ['Red', 'Green'], (name) => ($('#plain').textContent = state.colour = name), '');
$('[role=switch]').onclick = ({ target }) => (target.ariaChecked = state.alerts = target.ariaChecked !== 'true');
for (const radio of document.querySelectorAll('[role=radio]')) radio.onclick = () => {
  for (const other of radio.parentNode.children) other.ariaChecked = other === radio;
  state.plan = radio.textContent;
};
$('[role=slider]').onkeydown = ({ key, target }) => (target.ariaValueNow = state.volume = +target.ariaValueNow + ({ ArrowRight: 1, ArrowLeft: -1 }[key] ?? 0));
$('[contenteditable]').oninput = ({ target }) => (state.bio = target.innerText);
customElements.define('x-field', class extends HTMLElement {
  connectedCallback() {
    const root = this.attachShadow({ mode: 'closed' });
    root.innerHTML = '<label for=input><slot></slot></label><input id=input>';
    root.lastChild.oninput = ({ target }) => (state[this.id] = target.value);
  }
});
onmessage = ({ data }) => Object.assign(state, data);
`;

export const widgets = (
  frameUrl,
) => `<!doctype html><title>Profile</title><h1>Profile</h1><form onsubmit="return false">
<p><label>Company name <input name=company value=Old></label> <label for=name>Name *</label><input id=name>
<table><tr><td>Phone:<td><input id=phone></table>
<p><input name=zip placeholder="Post code" maxlength=5 value=11111> <label>Seats <input name=seats type=number max=9></label>
<label>Start <input name=start type=date></label> <label>Account <input value=A1 readonly></label> <label>Tier <input value=Gold disabled></label>
<p><label>Country <select name=country><option>Guinea-Bissau<option value=GN>Guinea</select></label>
<label>Days <select name=days multiple><option>Mon<option>Tue<option>Wed</select></label>
<div><span>City</span><div><div><span id=chosen>Select…</span><input id=city role=combobox aria-expanded=false aria-controls=cities></div>
<ul id=cities role=listbox hidden></ul></div></div>
<p><span id=born>Born</span> <button type=button id=year role=combobox aria-labelledby=born aria-expanded=false aria-controls=years>Pick</button>
<div><b>Colour</b><div id=plain style="cursor:pointer">Choose</div><ul id=plains hidden></ul></div>
<p><button type=button role=switch aria-checked=false style="padding:8px"></button> Alerts
<p><input type=checkbox name=terms id=terms style="display:none"><label for=terms>I accept the terms</label>
<div role=radiogroup aria-label=Plan><span role=radio aria-checked=true>Free</span> <span role=radio aria-checked=false>Team</span></div>
<div><p>Delivery</p><label><input type=radio name=delivery value=slow checked>Standard</label><label><input type=radio name=delivery value=fast>Express</label></div>
<div role=slider tabindex=0 aria-label=Volume aria-valuenow=2 aria-valuemax=10 style="height:10px;background:#ccc"></div>
<div><p>About you</p><div contenteditable style="border:1px solid">Old <b>words</b></div></div>
<x-field id=nick>Nickname</x-field> <x-field id=motto>Motto</x-field>
<div style="height:1500px"></div><iframe src="${frameUrl}"></iframe></form><script>${SCRIPT}</script>`;

export const FRAME = `<label>Voucher <input></label>
<button onclick="parent.postMessage({ voucher: document.querySelector('input').value }, '*')">Redeem</button>`;

export const CITIES = ['Paris, France', 'Parisot, France', 'São Paulo, Brazil'];
