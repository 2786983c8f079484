// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/// Relayers bond ether to be listed. A bond comes back through a queue, an epoch after it is asked for.
contract BondedRegistry {
    struct Departure {
        address relayer;
        uint256 amount;
        uint256 askedAt;
        uint256 clearedAt;
    }

    uint256 public constant EPOCH_LENGTH = 24 hours;
    uint256 public constant LISTING_BOND = 1 ether;

    mapping(address => uint256) public bondOf;
    mapping(address => uint256) public releasedTo;
    Departure[] public departures;
    uint256 public nextToClear;

    event Bonded(address indexed relayer, uint256 amount);
    event DepartureAsked(uint256 indexed position, address indexed relayer, uint256 amount);
    event DepartureCleared(uint256 indexed position);
    event Collected(address indexed relayer, uint256 amount);

    function isListed(address relayer) external view returns (bool) {
        return bondOf[relayer] >= LISTING_BOND;
    }

    function postBond() external payable {
        bondOf[msg.sender] += msg.value;
        emit Bonded(msg.sender, msg.value);
    }

    function askToLeave(uint256 amount) external {
        require(amount > 0 && amount <= bondOf[msg.sender], "bad amount");
        bondOf[msg.sender] -= amount;
        emit DepartureAsked(departures.length, msg.sender, amount);
        departures.push(Departure(msg.sender, amount, block.timestamp, 0));
    }

    /// Releases the bonds of those who asked to leave at least an epoch ago. Anyone may call it.
    function clearDepartures() public {
        uint256 end = departures.length;
        uint256 position = nextToClear;
        for (; position < end; position++) {
            Departure storage departure = departures[position];
            if (block.timestamp < departure.askedAt + EPOCH_LENGTH) break;
            departure.clearedAt = block.timestamp;
            releasedTo[departure.relayer] += departure.amount;
            emit DepartureCleared(position);
        }
        nextToClear = position;
    }

    function collect() external {
        clearDepartures();
        uint256 amount = releasedTo[msg.sender];
        require(amount > 0, "nothing released");
        releasedTo[msg.sender] = 0;
        emit Collected(msg.sender, amount);
        (bool sent,) = msg.sender.call{value: amount}("");
        require(sent, "payment failed");
    }
}
