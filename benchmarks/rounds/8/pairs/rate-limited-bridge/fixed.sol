// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IBridgedToken {
    function mint(address to, uint256 amount) external;
    function burn(address from, uint256 amount) external;
    function decimals() external view returns (uint8);
}

interface IMailbox {
    /// @dev Delivers each message exactly once. Unused fee goes to refundTo.
    function dispatch(uint32 domain, bytes32 recipient, bytes calldata body, address refundTo) external payable;
}

/// @notice Burn-and-mint bridge with a daily inbound limit.
contract TokenBridge {
    struct Held { address to; uint256 amount; uint256 releaseAt; }

    uint8 public constant WIRE_DECIMALS = 6;
    IBridgedToken public immutable token;
    IMailbox public immutable mailbox;
    address public immutable admin;
    uint256 public immutable scale;
    uint256 public immutable dailyLimit;

    uint256 public heldCount;
    bool public paused;
    mapping(uint32 => bytes32) public peers;
    mapping(uint256 => uint256) public mintedOnDay;
    mapping(uint256 => Held) public held;

    event TransferHeld(uint256 indexed id, address indexed to);

    constructor(IBridgedToken token_, IMailbox mailbox_, uint256 dailyLimit_) {
        token = token_;
        mailbox = mailbox_;
        admin = msg.sender;
        dailyLimit = dailyLimit_;
        scale = 10 ** (token_.decimals() - WIRE_DECIMALS);
    }

    function setPeer(uint32 domain, bytes32 peer) external {
        require(msg.sender == admin && peers[domain] == 0, "cannot set");
        peers[domain] = peer;
    }

    function setPaused(bool value) external {
        require(msg.sender == admin, "not admin");
        paused = value;
    }

    function send(uint32 domain, address to, uint256 amount) external payable {
        require(!paused && peers[domain] != 0, "route closed");
        require(to != address(0), "zero address");
        uint256 units = amount / scale;
        require(units > 0, "dust");
        token.burn(msg.sender, units * scale);
        mailbox.dispatch{value: msg.value}(domain, peers[domain], abi.encode(to, units), msg.sender);
    }

    function handle(uint32 origin, bytes32 sender, bytes calldata body) external {
        require(msg.sender == address(mailbox), "not mailbox");
        require(sender != 0 && sender == peers[origin], "not peer");
        (address to, uint256 units) = abi.decode(body, (address, uint256));
        uint256 day = block.timestamp / 1 days;
        uint256 amount = units * scale;
        if (paused || mintedOnDay[day] + amount > dailyLimit) {
            held[++heldCount] = Held(to, units, block.timestamp + 1 days);
            emit TransferHeld(heldCount, to);
            return;
        }
        mintedOnDay[day] += amount;
        token.mint(to, amount);
    }

    function release(uint256 id) external {
        Held memory h = held[id];
        require(!paused, "paused");
        require(h.to != address(0) && block.timestamp >= h.releaseAt, "not ready");
        delete held[id];
        token.mint(h.to, h.amount * scale);
    }
}
