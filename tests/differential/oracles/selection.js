/** The models that each command of a selection scenario picks, or undefined where dbt refuses the project. */
export function selectedModels({ sources, models, tests, exposure, selections }) {
  const disabled = new Set(models.filter((model) => !model.enabled).map((model) => model.name));
  const isWhole = (node) => !node.parents.some((parent) => disabled.has(parent));
  const enabled = models.filter((model) => model.enabled);
  if (!enabled.every(isWhole)) return selections.map(() => undefined);

  const nodes = [
    ...sources.map((name) => ({ name, parents: [], labels: [`source:raw.${name}`] })),
    ...enabled.map((model) => ({ ...model, labels: modelLabels(model) })),
    ...tests.filter(isWhole).map((test) => ({ ...test, labels: tagLabels(test) })),
    { ...exposure, labels: [`exposure:${exposure.name}`] },
  ];
  const inUnion = (union, name) => union.some((all) => all.every((term) => matches(nodes, term).includes(name)));
  return selections.map(({ select, exclude }) =>
    enabled.filter(({ name }) => (select.length === 0 || inUnion(select, name)) && !inUnion(exclude, name)),
  );
}

const tagLabels = (node) => node.tags.map((tag) => `tag:${tag}`);

function modelLabels(model) {
  const folders = [model.folder, model.folder.split("/")[0]];
  const places = folders.flatMap((folder) => [`:${folder.replace("/", ".")}`, `path:models/${folder}`]);
  return [`:${model.name}`, `config.materialized:${model.materialized}`, ...places, ...tagLabels(model)];
}

function matches(nodes, { method, value, up, down, at }) {
  const parentsOf = (names) => nodes.filter((node) => names.includes(node.name)).flatMap((node) => node.parents);
  const childrenOf = (names) =>
    nodes.filter((node) => node.parents.some((parent) => names.includes(parent))).map((node) => node.name);
  const reach = (names, next, depth) =>
    depth === 0 || names.length === 0 ? names : [...names, ...reach(next(names), next, depth - 1)];

  const named = nodes.filter((node) => node.labels.includes(`${method}:${value}`)).map((node) => node.name);
  if (at) return reach(reach(named, childrenOf, Infinity), parentsOf, Infinity);
  return [...reach(named, parentsOf, up), ...reach(named, childrenOf, down)];
}
