// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

abstract contract ReentrancyGuard {
    uint256 private status = 1;

    modifier nonReentrant() {
        require(status == 1, "reentrant");
        status = 2;
        _;
        status = 1;
    }
}

interface IMessenger {
    function send(uint256 chain, address target, bytes calldata payload) external;
}

/// Lock-and-release gateway. The messenger delivers each message exactly once.
contract Gateway is ReentrancyGuard {
    struct Parked {
        address to;
        uint256 amount;
        uint256 readyAt;
    }

    uint256 public constant HOLD = 1 days;
    IERC20 public immutable token;
    IMessenger public immutable messenger;
    address public immutable admin;
    uint256 public immutable instantLimit;
    uint256 public outboundNonce;
    mapping(uint256 => address) public peers;
    mapping(bytes32 => Parked) public parked;

    event Held(bytes32 indexed key, address indexed to, uint256 amount);

    constructor(IERC20 token_, IMessenger messenger_, uint256 limit_) {
        token = token_;
        messenger = messenger_;
        instantLimit = limit_;
        admin = msg.sender;
    }

    function setPeer(uint256 chain, address peer) external {
        require(msg.sender == admin && peers[chain] == address(0), "denied");
        peers[chain] = peer;
    }

    function bridge(uint256 chain, address to, uint256 amount) external nonReentrant {
        require(peers[chain] != address(0), "unknown chain");
        require(to != address(0) && amount > 0, "bad transfer");
        require(token.transferFrom(msg.sender, address(this), amount), "transfer");
        messenger.send(chain, peers[chain], abi.encode(++outboundNonce, to, amount));
    }

    function onMessage(uint256 chain, address sender, bytes calldata payload) external nonReentrant {
        require(msg.sender == address(messenger), "not messenger");
        require(sender != address(0) && sender == peers[chain], "not peer");
        (uint256 nonce, address to, uint256 amount) = abi.decode(payload, (uint256, address, uint256));
        if (amount <= instantLimit && amount <= token.balanceOf(address(this))) {
            require(token.transfer(to, amount), "transfer");
            return;
        }
        bytes32 key = keyOf(chain, nonce);
        parked[key] = Parked(to, amount, block.timestamp + HOLD);
        emit Held(key, to, amount);
    }

    function release(uint256 chain, uint256 nonce) external nonReentrant {
        bytes32 key = keyOf(chain, nonce);
        Parked memory p = parked[key];
        require(p.amount > 0 && block.timestamp >= p.readyAt, "not ready");
        delete parked[key];
        require(token.transfer(p.to, p.amount), "transfer");
    }

    function keyOf(uint256 chain, uint256 nonce) public pure returns (bytes32) {
        return keccak256(bytes(string.concat(_text(chain), ":", _text(nonce))));
    }

    function _text(uint256 n) private pure returns (string memory s) {
        do {
            s = string(abi.encodePacked(uint8(48 + n % 10), s));
            n /= 10;
        } while (n != 0);
    }
}
