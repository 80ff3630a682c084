// The library builds tables as it loads, which only an OLE file should wait for. Readers cannot await an import.
module.exports = () => require('cfb');
