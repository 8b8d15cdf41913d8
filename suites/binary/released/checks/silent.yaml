nodes: {box: {}}
steps: [run: exit 1]
