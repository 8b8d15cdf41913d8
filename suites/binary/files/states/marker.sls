marker: {test.nop: []}
