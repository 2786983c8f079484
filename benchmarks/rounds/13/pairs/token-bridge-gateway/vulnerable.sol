// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "transfer failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IMailbox {
    function dispatch(uint32 domain, address recipient, bytes calldata body) external payable returns (bytes32);
}

/// @notice Home-chain escrow for a token bridged to several remote chains.
contract HomeGateway is ReentrancyGuard {
    using SafeERC20 for IERC20;

    struct Delayed {
        address to;
        uint256 amount;
        uint256 readyAt;
    }

    uint256 public constant DELAY = 1 days;
    IERC20 public immutable token;
    IMailbox public immutable mailbox;
    address public immutable owner;
    uint256 public immutable instantLimit;

    mapping(uint32 => address) public peers;
    mapping(uint32 => uint64) public outboundNonce;
    mapping(uint32 => uint256) public escrowed;
    mapping(uint32 => mapping(uint64 => bool)) public received;
    mapping(bytes32 => Delayed) public delayed;

    event Sent(uint32 indexed domain, uint64 nonce, address to, uint256 amount);
    event Queued(bytes32 indexed key, address to, uint256 amount);

    constructor(IERC20 token_, IMailbox mailbox_, uint256 instantLimit_) {
        token = token_;
        mailbox = mailbox_;
        instantLimit = instantLimit_;
        owner = msg.sender;
    }

    function enroll(uint32 domain, address peer) external {
        require(msg.sender == owner && peers[domain] == address(0), "not allowed");
        peers[domain] = peer;
    }

    function send(uint32 domain, address to, uint256 amount) external payable nonReentrant {
        require(peers[domain] != address(0), "unknown domain");
        require(to != address(0) && amount > 0, "bad transfer");
        uint64 nonce = outboundNonce[domain]++;
        escrowed[domain] += amount;
        token.safeTransferFrom(msg.sender, address(this), amount);
        mailbox.dispatch{value: msg.value}(domain, peers[domain], abi.encode(nonce, to, amount));
        emit Sent(domain, nonce, to, amount);
    }

    function handle(uint32 origin, address sender, bytes calldata body) external nonReentrant {
        require(msg.sender == address(mailbox), "not mailbox");
        require(sender != address(0) && sender == peers[origin], "unknown peer");
        (uint64 nonce, address to, uint256 amount) = abi.decode(body, (uint64, address, uint256));
        require(!received[origin][nonce], "delivered");
        received[origin][nonce] = true;
        escrowed[origin] -= amount;
        if (amount <= instantLimit) {
            token.safeTransfer(to, amount);
            return;
        }
        bytes32 key = keccak256(abi.encode(sender, nonce));
        delayed[key] = Delayed(to, amount, block.timestamp + DELAY);
        emit Queued(key, to, amount);
    }

    function finalize(bytes32 key) external nonReentrant {
        Delayed memory d = delayed[key];
        require(d.amount > 0 && block.timestamp >= d.readyAt, "not ready");
        delete delayed[key];
        token.safeTransfer(d.to, d.amount);
    }
}
