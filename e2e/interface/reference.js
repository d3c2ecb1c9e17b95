// Writes docs/tools.md from the schemas that the server gives.

function typeOf({ type, items, enum: choices }) {
  if (choices) return choices.map((choice) => `\`${choice}\``).join(', ');
  return type === 'array' ? `${typeOf(items)}[]` : type;
}

/** Each argument with its path, those inside objects and arrays too. */
export function argumentsOf(schema, prefix = '') {
  return Object.entries(schema.properties ?? {}).flatMap(([name, property]) => [
    { path: prefix + name, property, required: schema.required?.includes(name) ?? false },
    ...argumentsOf(property.items ?? property, `${prefix}${name}${property.items ? '[]' : ''}.`),
  ]);
}

function section({ name, description, inputSchema, annotations }, replyFields) {
  const lines = argumentsOf(inputSchema).map(({ path, property, required }) => {
    const meaning = property.description ? `: ${property.description.replaceAll('<', '&lt;')}` : '';
    return `- \`${path}\` (${required ? 'required; ' : ''}${typeOf(property)})${meaning}`;
  });
  return [
    `## ${name}`,
    `${description}${annotations.readOnlyHint ? ' Read-only.' : ''}`,
    ...(lines.length ? [lines.join('\n')] : []),
    `Typical reply: ${replyFields[name].map((field) => `\`${field}\``).join(', ')}.`,
  ].join('\n\n');
}

export function reference(tools, replyFields) {
  const lead = [
    '# Tool reference',
    'Generated from the schemas by `UPDATE=1 node --test e2e/interface.test.js`. See also [replies and errors](replies.md).',
  ];
  return `${[...lead, ...tools.map((tool) => section(tool, replyFields))].join('\n\n')}\n`;
}
