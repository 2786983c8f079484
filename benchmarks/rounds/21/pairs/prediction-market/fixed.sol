// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract OutcomeExchange {
    struct Market {
        address resolver;
        uint8 outcomes;
        uint64 resolvesAt;
        uint256 winningSet;
    }

    IERC20 public immutable collateral;
    Market[] public markets;
    /// market => outcome bit set => holder => amount
    mapping(uint256 => mapping(uint256 => mapping(address => uint256))) public positions;

    event MarketCreated(uint256 indexed id, string question);
    event Resolved(uint256 indexed id, uint8 outcome);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 collateral_) {
        collateral = collateral_;
    }

    function createMarket(string calldata question, address resolver, uint8 outcomes, uint64 resolvesAt) external {
        require(outcomes >= 2 && outcomes <= 32, "bad outcome count");
        require(resolver != address(0) && resolvesAt > block.timestamp, "bad market");
        markets.push(Market(resolver, outcomes, resolvesAt, 0));
        emit MarketCreated(markets.length - 1, question);
    }

    function split(uint256 id, uint256[] calldata sets, uint256 amount) external nonReentrant {
        require(markets[id].winningSet == 0, "resolved");
        _checkSets(id, sets);
        require(collateral.transferFrom(msg.sender, address(this), amount), "transfer failed");
        for (uint256 i; i < sets.length; ++i) {
            positions[id][sets[i]][msg.sender] += amount;
        }
    }

    function merge(uint256 id, uint256[] calldata sets, uint256 amount) external nonReentrant {
        require(_checkSets(id, sets) == 0, "incomplete");
        for (uint256 i; i < sets.length; ++i) {
            positions[id][sets[i]][msg.sender] -= amount;
        }
        require(collateral.transfer(msg.sender, amount), "transfer failed");
    }

    function transferPosition(uint256 id, uint256 set, address to, uint256 amount) external nonReentrant {
        require(to != address(0), "zero address");
        positions[id][set][msg.sender] -= amount;
        positions[id][set][to] += amount;
    }

    function resolve(uint256 id, uint8 outcome) external {
        Market storage m = markets[id];
        require(msg.sender == m.resolver, "not resolver");
        require(block.timestamp >= m.resolvesAt && m.winningSet == 0, "cannot resolve");
        require(outcome < m.outcomes, "bad outcome");
        m.winningSet = uint256(1) << outcome;
        emit Resolved(id, outcome);
    }

    function redeem(uint256 id, uint256 set) external nonReentrant {
        require((set & markets[id].winningSet) != 0, "not winning");
        uint256 amount = positions[id][set][msg.sender];
        positions[id][set][msg.sender] = 0;
        require(collateral.transfer(msg.sender, amount), "transfer failed");
    }

    function _checkSets(uint256 id, uint256[] calldata sets) internal view returns (uint256 free) {
        require(sets.length >= 2, "too few sets");
        free = (uint256(1) << markets[id].outcomes) - 1;
        for (uint256 i; i < sets.length; ++i) {
            require(sets[i] != 0 && (sets[i] & free) == sets[i], "bad set");
            free ^= sets[i];
        }
    }
}
