// What the names in a header usually mean. Each test ignores case, spaces and punctuation.

/** None of these words has a digit, which quickly rules out most of a table's million ids. */
const named =
  (pattern: RegExp) =>
  (name: string): boolean =>
    !/\d/.test(name) && pattern.test(name.toLowerCase().replace(/[\s_.#:-]/g, ""));

export const namesFeatures = named(
  /^(idref|hugosymbol|compositeelementref|entitystableid|(ensembl|entrez|hgnc)?(gene|symbol|probe(set)?|feature|transcript|protein|peptide|metabolite|compound|analyte|otu|asv|taxon|mirna|cpg|variable)s?(id|name|symbol)?s?|(ensembl|entrez)(id)?)$/,
);

export const namesSamples = named(
  /^((sample|patient|subject|participant|individual|donor|specimen|cell(line)?)s?(id|name|identifier|barcode|no|number)?s?|barcodes?|geoaccession)$/,
);

/** What pandas and R call a column of row labels that had no name. */
export const isUnnamed = (name: string): boolean => /^(|Unnamed: ?\d+(\.\d+)?|X(\.\d+)?|\.\.\.\d+|index)$/.test(name);

const namesRows = named(/^(id|name|identifier|accession|rownames?)s?$/);

export const namesIds = (name: string): boolean => namesRows(name) || namesFeatures(name) || namesSamples(name);

export const endsInId = (name: string): boolean => /[ _.]id$/i.test(name) || /[a-z]I[Dd]$/.test(name);

/** Columns that describe a feature, even where they hold numbers. */
export const describesFeatures = named(
  /^(description|chr(om(osome)?)?|start|end|stop|strand|(gene|effective)?length|width|pos(ition)?|locusid|cytoband|gweight)$/,
);

/** Numbers under these names are labels. */
export const namesGroups = named(
  /^(batch|cluster|class|label|group|cohort|plate|lane|run|site|cent(er|re)|platform|replicate|subtype|condition|sex|gender)(id|no|number)?$/,
);

export const namesQuantities = named(
  /^(age|dose|time|days?|weeks?|months?|weight|height|bmi|rin|score|count|depth|purity)(years|days|months|kg|cm|mg)?$/,
);

export const namesTotals = named(/^(grand)?(total|sum)s?$/);

export const namesAverages = named(/^(mean|average|median)$/);

/** The tallies that HTSeq and STAR write among the genes. */
export const isCountSummary = (id: string): boolean =>
  /^(__(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)|N_(unmapped|multimapping|noFeature|ambiguous))$/.test(
    id,
  );

const mostly =
  (pattern: RegExp) =>
  (ids: string[]): boolean =>
    2 * ids.filter((id) => pattern.test(id)).length > ids.length;

export const lookLikeSamples = mostly(/^(TCGA|TARGET|GTEX|GSM\d|[SE]RR\d|sample|patient|subject|cell|s[-_]?\d+$)/i);

export const lookLikeFeatures = mostly(/^(ENS[A-Z]*[GT]\d|gene|feature|probe|ILMN_|cg\d{8}|[fx]\d+$)|_at$/i);
