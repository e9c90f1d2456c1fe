export function embedSnippet(link: string): string {
  const url = new URL(link);
  url.search = url.search ? `${url.search}&embed` : "embed";
  const source = url.href.replaceAll("&", "&amp;");
  return `<iframe src="${source}" title="dbt in Dabble" width="100%" height="560" loading="lazy" style="border: 1px solid #8884; border-radius: 8px"></iframe>`;
}
