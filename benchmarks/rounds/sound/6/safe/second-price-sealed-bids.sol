// Intended: the highest sealed bid wins the lot but pays only the second-highest bid, or the reserve.
// Intended: a bidder who never reveals forfeits a quarter of his deposit to the seller.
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

contract SecondPriceSealedBids {
    struct Bid { bytes32 seal; uint256 deposit; bool revealed; }

    IERC20 public immutable currency;
    IERC20 public immutable lotToken;
    address public immutable seller;
    uint256 public immutable reserve;
    uint256 public lot;
    uint256 public commitEnd;
    uint256 public revealEnd;
    address public leader;
    uint256 public highest;
    uint256 public second;
    mapping(address => Bid) public bids;

    constructor(IERC20 currency_, IERC20 lotToken_, uint256 reserve_) {
        currency = currency_;
        lotToken = lotToken_;
        reserve = reserve_;
        seller = msg.sender;
    }

    function start(uint256 amount) external {
        require(msg.sender == seller && commitEnd == 0 && amount > 0, "not allowed");
        lot = amount;
        commitEnd = block.timestamp + 3 days;
        revealEnd = block.timestamp + 6 days;
        lotToken.safeTransferFrom(msg.sender, address(this), amount);
    }

    function commit(bytes32 seal, uint256 deposit) external {
        require(block.timestamp < commitEnd && bids[msg.sender].deposit == 0, "not allowed");
        require(deposit > 0 && deposit >= reserve, "deposit");
        bids[msg.sender] = Bid(seal, deposit, false);
        currency.safeTransferFrom(msg.sender, address(this), deposit);
    }

    function reveal(uint256 amount, bytes32 salt) external {
        Bid storage b = bids[msg.sender];
        require(block.timestamp >= commitEnd && block.timestamp < revealEnd && !b.revealed, "not allowed");
        require(b.seal == keccak256(abi.encode(address(this), msg.sender, amount, salt)), "seal");
        b.revealed = true;
        if (amount < reserve || amount > b.deposit) return;
        if (amount > highest) {
            second = highest;
            highest = amount;
            leader = msg.sender;
        } else if (amount > second) {
            second = amount;
        }
    }

    function settle(address bidder) external {
        Bid memory b = bids[bidder];
        require(block.timestamp >= revealEnd && b.deposit > 0, "not allowed");
        delete bids[bidder];
        uint256 charge = b.revealed ? 0 : b.deposit / 4;
        if (bidder == leader) {
            charge = second > reserve ? second : reserve;
            lotToken.safeTransfer(bidder, lot);
        }
        currency.safeTransfer(seller, charge);
        currency.safeTransfer(bidder, b.deposit - charge);
    }

    function reclaimUnsold() external {
        require(msg.sender == seller && block.timestamp >= revealEnd && leader == address(0), "not allowed");
        uint256 amount = lot;
        lot = 0;
        lotToken.safeTransfer(seller, amount);
    }
}
