-- Under Wine, this stands in for the C module from which busted takes the time.
return { gettime = os.time, monotime = os.clock }
