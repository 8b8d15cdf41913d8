since: 9000.0
nodes: {box: {}}
steps: [run: id]
