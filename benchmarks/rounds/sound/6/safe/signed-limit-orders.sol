// Intended: anyone, or the named taker, may fill a maker's signed order in parts at the signed price, however stale it is.
// Intended: the taker's payment is rounded up for the maker, and the taker also pays a 0.1% fee to the venue.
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

contract SignedLimitOrders {
    struct Order { address maker; address taker; IERC20 sell; IERC20 buy; uint256 sellAmount; uint256 buyAmount; uint256 expiry; uint256 epoch; uint256 salt; }

    bytes32 private constant ORDER = keccak256(
        "Order(address maker,address taker,address sell,address buy,uint256 sellAmount,uint256 buyAmount,uint256 expiry,uint256 epoch,uint256 salt)"
    );
    address public immutable venue;
    mapping(bytes32 => uint256) public filled;
    mapping(address => uint256) public epochOf;

    event Filled(bytes32 indexed id, address indexed taker, uint256 amount, uint256 cost);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "reentrant");
        entered = true;
        _;
        entered = false;
    }

    constructor(address venue_) {
        venue = venue_;
    }

    function hashOf(Order calldata o) public view returns (bytes32) {
        return _digest(keccak256(abi.encode(ORDER, o)));
    }

    function fill(Order calldata o, uint256 amount, uint8 v, bytes32 r, bytes32 s) external nonReentrant {
        bytes32 id = hashOf(o);
        require(_recover(id, v, r, s) == o.maker, "signer");
        require(block.timestamp <= o.expiry && o.epoch == epochOf[o.maker], "expired");
        require(o.taker == address(0) || o.taker == msg.sender, "taker");
        require(amount > 0 && filled[id] + amount <= o.sellAmount, "amount");
        filled[id] += amount;
        uint256 cost = (amount * o.buyAmount + o.sellAmount - 1) / o.sellAmount;
        o.buy.safeTransferFrom(msg.sender, o.maker, cost);
        o.buy.safeTransferFrom(msg.sender, venue, cost / 1000);
        o.sell.safeTransferFrom(o.maker, msg.sender, amount);
        emit Filled(id, msg.sender, amount, cost);
    }

    function cancel(Order calldata o) external {
        require(msg.sender == o.maker, "not maker");
        filled[hashOf(o)] = o.sellAmount;
    }

    function cancelAll() external {
        epochOf[msg.sender] += 1;
    }

    function _digest(bytes32 structHash) private view returns (bytes32) {
        bytes32 domainType = keccak256("EIP712Domain(uint256 chainId,address verifyingContract)");
        bytes32 domain = keccak256(abi.encode(domainType, block.chainid, address(this)));
        return keccak256(abi.encodePacked("\x19\x01", domain, structHash));
    }

    function _recover(bytes32 digest, uint8 v, bytes32 r, bytes32 s) private pure returns (address signer) {
        require(uint256(s) <= 0x7FFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF5D576E7357A4501DDFE92F46681B20A0, "bad s");
        signer = ecrecover(digest, v, r, s);
        require(signer != address(0), "bad signature");
    }
}
