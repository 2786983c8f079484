// Intended: the owner admits bonded applicants as arbiters, who may then split the escrows that name them for a 2% fee.
// Intended: an arbiter who lets a dispute lapse loses a tenth of the bond to the treasury, and that escrow is split evenly.
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Supported tokens are plain ERC20s: no transfer fees, rebasing or hooks.
library SafeToken {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        if (amount > 0) require(token.transfer(to, amount), "transfer failed");
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        if (amount > 0) require(token.transferFrom(from, to, amount), "transferFrom failed");
    }
}

using SafeToken for IERC20;

contract BondedArbiterRegistry {
    struct Arbiter { uint256 bond; uint256 openCases; bool admitted; }
    struct Deal { address buyer; address seller; address arbiter; uint256 amount; uint256 ruleBy; }

    IERC20 public immutable token;
    address public immutable owner;
    address public immutable treasury;
    uint256 public immutable minBond;
    mapping(address => Arbiter) public arbiters;
    Deal[] public deals;

    constructor(IERC20 token_, address treasury_, uint256 minBond_) {
        require(minBond_ > 0, "bond");
        token = token_;
        treasury = treasury_;
        minBond = minBond_;
        owner = msg.sender;
    }

    function postBond(uint256 amount) external {
        arbiters[msg.sender].bond += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function setAdmitted(address who, bool admitted) external {
        require(msg.sender == owner && (!admitted || arbiters[who].bond >= minBond), "not allowed");
        arbiters[who].admitted = admitted;
    }

    function retire() external {
        Arbiter memory a = arbiters[msg.sender];
        require(a.openCases == 0, "open cases");
        delete arbiters[msg.sender];
        token.safeTransfer(msg.sender, a.bond);
    }

    function open(address seller, address arbiter, uint256 amount) external {
        require(arbiters[arbiter].admitted && arbiters[arbiter].bond >= minBond, "arbiter");
        require(amount > 0 && seller != address(0) && arbiter != seller && arbiter != msg.sender, "terms");
        deals.push(Deal(msg.sender, seller, arbiter, amount, 0));
        token.safeTransferFrom(msg.sender, address(this), amount);
    }

    function concede(uint256 id) external {
        Deal storage d = deals[id];
        require(msg.sender == d.buyer || msg.sender == d.seller, "not a party");
        _close(id, msg.sender == d.buyer ? 10_000 : 0, 0);
    }

    function dispute(uint256 id) external {
        Deal storage d = deals[id];
        require((msg.sender == d.buyer || msg.sender == d.seller) && d.ruleBy == 0, "not allowed");
        d.ruleBy = block.timestamp + 30 days;
        arbiters[d.arbiter].openCases += 1;
    }

    function rule(uint256 id, uint256 sellerBps) external {
        Deal storage d = deals[id];
        require(msg.sender == d.arbiter && block.timestamp <= d.ruleBy && sellerBps <= 10_000, "not allowed");
        _close(id, sellerBps, d.amount / 50);
    }

    function lapse(uint256 id) external {
        Deal storage d = deals[id];
        require(d.ruleBy != 0 && block.timestamp > d.ruleBy, "not lapsed");
        uint256 fine = arbiters[d.arbiter].bond / 10;
        arbiters[d.arbiter].bond -= fine;
        _close(id, 5000, 0);
        token.safeTransfer(treasury, fine);
    }

    function _close(uint256 id, uint256 sellerBps, uint256 fee) private {
        Deal memory d = deals[id];
        delete deals[id];
        if (d.ruleBy != 0) arbiters[d.arbiter].openCases -= 1;
        uint256 toSeller = (d.amount - fee) * sellerBps / 10_000;
        token.safeTransfer(d.arbiter, fee);
        token.safeTransfer(d.seller, toSeller);
        token.safeTransfer(d.buyer, d.amount - fee - toSeller);
    }
}
