export const RESEARCH_USE_NOTICE = 'Screening result, for research use until validated by this laboratory';
