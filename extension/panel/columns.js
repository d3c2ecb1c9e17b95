// Renames, drops, moves and types columns. The study applies the edits, here as in a run.
import { byId, inputById, setText, showEach } from './dom.js';
import { allEdits, currentDraft, draftOf, drafts, editColumns, showDraft, shown } from './draft.js';

const keyOf = (/** @type {Wire.ColumnEdit} */ { from, selector }) => (selector ? `at ${selector}` : `from ${from}`);

byId('undo').onclick = () => showDraft(draftOf(null)).catch(() => showDraft(draftOf(currentDraft().selector)));
inputById('show-selectors').onchange = () => (byId('selectors').hidden = !inputById('show-selectors').checked);

drafts.addEventListener('change', () => {
  const edits = allEdits();
  // Moving an element takes the focus from it.
  const focused = /** @type {HTMLElement | null} */ (byId('columns').querySelector(':focus'));
  showEach('columns', 'column-editor', edits, keyOf, showColumn);
  focused?.focus();
  const { selector, next } = shown?.draft ?? {};
  const added = edits.flatMap((edit) => (edit.selector ? [`${edit.name}: ${edit.selector}`] : []));
  const lines = [`List: ${selector ?? 'found by itself'}`, `Next: ${next ?? 'found by itself'}`, ...added];
  setText(byId('selectors'), lines.join('\n'));
});

/**
 * @param {Wire.ColumnEdit} edit
 * @param {import('./dom.js').Parts} part
 */
function showColumn(edit, part) {
  const isOwn = (/** @type {Wire.ColumnEdit} */ other) => keyOf(other) === keyOf(edit);
  const change = (/** @type {Partial<Wire.ColumnEdit>} */ news) =>
    editColumns(allEdits().map((other) => (isOwn(other) ? { ...other, ...news } : other)));
  const [keep, name, type] = /** @type {HTMLInputElement[]} */ (['keep', 'name', 'type'].map(part));

  Object.assign(keep, { checked: !edit.drop, ariaLabel: `Keep ${edit.name}` });
  keep.onchange = () => change({ drop: !keep.checked });

  Object.assign(name, { disabled: edit.drop, ariaLabel: `Name of ${edit.from ?? 'the added column'}` });
  if (name !== document.activeElement) name.value = edit.name;
  name.oninput = () => {
    const wanted = name.value.trim();
    const isTaken = allEdits().some((other) => !isOwn(other) && other.name === wanted);
    name.setCustomValidity(!wanted ? 'A column needs a name.' : isTaken ? 'Another column has that name.' : '');
    return name.validity.valid && change({ name: wanted });
  };
  name.onkeydown = ({ key }) => void (key === 'Enter' && name.reportValidity());
  name.onblur = () => {
    name.value = allEdits().find(isOwn)?.name ?? '';
    name.setCustomValidity('');
  };

  Object.assign(type, { value: edit.type ?? '', disabled: edit.drop, ariaLabel: `Type of ${edit.name}` });
  type.onchange = () => change({ type: /** @type {Wire.Kind} */ (type.value) || null });

  for (const [way, by] of /** @type {const} */ ([
    ['up', -1],
    ['down', 1],
  ])) {
    part(way).ariaLabel = `Move ${edit.name} ${way}`;
    part(way).onclick = () => {
      const edits = allEdits();
      const at = edits.findIndex(isOwn);
      return edits[at + by] && editColumns(edits.with(at, edits[at + by]).with(at + by, edits[at]));
    };
  }
}
