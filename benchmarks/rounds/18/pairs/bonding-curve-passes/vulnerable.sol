// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract CreatorPasses {
    struct Club {
        address creator;
        uint256 slope;
        uint256 supply;
    }

    struct Purchase {
        uint256 clubId;
        uint256 quantity;
    }

    uint256 public constant CREATOR_FEE_BPS = 400;
    uint256 public constant MAX_SUPPLY = 100_000;

    Club[] public clubs;
    mapping(uint256 => mapping(address => uint256)) public passesOf;
    mapping(address => uint256) public fees;

    event ClubCreated(uint256 indexed clubId, address indexed creator, uint256 slope);
    event Trade(uint256 indexed clubId, address indexed trader, bool isBuy, uint256 quantity, uint256 value);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant call");
        entered = true;
        _;
        entered = false;
    }

    function createClub(uint256 slope) external returns (uint256 clubId) {
        require(slope >= 1 gwei && slope <= 0.01 ether, "bad slope");
        clubId = clubs.length;
        clubs.push(Club(msg.sender, slope, 0));
        emit ClubCreated(clubId, msg.sender, slope);
    }

    function quoteBuy(uint256 clubId, uint256 quantity) public view returns (uint256 base, uint256 fee) {
        Club storage c = clubs[clubId];
        base = _area(c.slope, c.supply + quantity) - _area(c.slope, c.supply);
        fee = base * CREATOR_FEE_BPS / 10_000;
    }

    function quoteSell(uint256 clubId, uint256 quantity) public view returns (uint256 base, uint256 fee) {
        Club storage c = clubs[clubId];
        base = _area(c.slope, c.supply) - _area(c.slope, c.supply - quantity);
        fee = base * CREATOR_FEE_BPS / 10_000;
    }

    function buy(uint256 clubId, uint256 quantity) external payable nonReentrant {
        uint256 cost = _buy(clubId, quantity, msg.value);
        if (msg.value > cost) _send(msg.sender, msg.value - cost);
    }

    function buyBatch(Purchase[] calldata orders) external payable nonReentrant {
        uint256 spent;
        for (uint256 i; i < orders.length; ++i) {
            spent += _buy(orders[i].clubId, orders[i].quantity, msg.value);
        }
        if (msg.value > spent) _send(msg.sender, msg.value - spent);
    }

    function sell(uint256 clubId, uint256 quantity, uint256 minProceeds) external nonReentrant {
        (uint256 base, uint256 fee) = quoteSell(clubId, quantity);
        require(quantity > 0 && base - fee >= minProceeds, "slippage");
        Club storage c = clubs[clubId];
        passesOf[clubId][msg.sender] -= quantity;
        c.supply -= quantity;
        fees[c.creator] += fee;
        emit Trade(clubId, msg.sender, false, quantity, base);
        _send(msg.sender, base - fee);
    }

    function claimFees() external nonReentrant {
        uint256 amount = fees[msg.sender];
        fees[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _buy(uint256 clubId, uint256 quantity, uint256 budget) internal returns (uint256 cost) {
        Club storage c = clubs[clubId];
        require(quantity > 0 && c.supply + quantity <= MAX_SUPPLY, "bad quantity");
        (uint256 base, uint256 fee) = quoteBuy(clubId, quantity);
        cost = base + fee;
        require(cost <= budget, "insufficient payment");
        c.supply += quantity;
        passesOf[clubId][msg.sender] += quantity;
        fees[c.creator] += fee;
        emit Trade(clubId, msg.sender, true, quantity, base);
    }

    function _area(uint256 slope, uint256 supply) internal pure returns (uint256) {
        return slope * (supply * (supply + 1) / 2);
    }

    function _send(address to, uint256 amount) internal {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
