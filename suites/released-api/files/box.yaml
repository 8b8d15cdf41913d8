{nodes: {box: {}}, steps: [run: id]}
