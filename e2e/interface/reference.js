// Writes docs/tools.md from the schemas that the server gives.

const cell = (text = '') => text.replaceAll('|', '\\|').replaceAll('<', '&lt;');

function typeOf({ type, items, enum: choices }) {
  if (choices) return choices.map((choice) => `\`${choice}\``).join(', ');
  return type === 'array' ? `array of ${typeOf(items)}` : type;
}

/** Each argument with its path, those inside objects and arrays too. */
export function argumentsOf(schema, prefix = '') {
  return Object.entries(schema.properties ?? {}).flatMap(([name, property]) => [
    { path: prefix + name, property, required: schema.required?.includes(name) ?? false },
    ...argumentsOf(property.items ?? property, `${prefix}${name}${property.items ? '[]' : ''}.`),
  ]);
}

function section({ name, description, inputSchema, annotations }, replyFields) {
  const rows = argumentsOf(inputSchema).map(
    ({ path, property, required }) =>
      `| \`${path}\`${required ? ' (required)' : ''} | ${typeOf(property)} | ${cell(property.description)} |`,
  );
  return [
    `## ${name}`,
    `${description}${annotations.readOnlyHint ? ' Read-only.' : ''}`,
    rows.length ? ['| Argument | Type | Meaning |', '|---|---|---|', ...rows].join('\n') : 'It takes no arguments.',
    `A plain call's reply has ${replyFields[name].map((field) => `\`${field}\``).join(', ')}.`,
  ].join('\n\n');
}

export function reference(tools, replyFields) {
  const lead = [
    '# Tool reference',
    'Generated from the schemas by `UPDATE=1 node --test e2e/interface.test.js`. [Replies and errors](replies.md) holds what all tools share.',
  ];
  return `${[...lead, ...tools.map((tool) => section(tool, replyFields))].join('\n\n')}\n`;
}
