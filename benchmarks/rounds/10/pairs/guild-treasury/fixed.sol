// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeTransfer {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(
            ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))),
            "token call failed"
        );
    }
}

contract GuildTreasury {
    using SafeTransfer for IERC20;

    struct Application {
        address applicant;
        IERC20 token;
        uint256 tribute;
        uint256 shares;
    }
    uint256 public totalShares;
    uint256 public nextId;
    mapping(address => uint256) public shares;
    mapping(IERC20 => bool) public accepted;
    mapping(IERC20 => uint256) public holdings;
    mapping(uint256 => Application) public applications;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Quit(address indexed member, uint256 shares);

    function setAccepted(IERC20 token, bool on) external onlyOwner {
        accepted[token] = on;
    }

    function submit(
        IERC20 token,
        uint256 tribute,
        uint256 requested
    ) external nonReentrant returns (uint256 id) {
        require(accepted[token] && requested > 0, "bad application");
        token.safeTransferFrom(msg.sender, address(this), tribute);
        id = nextId++;
        applications[id] = Application(msg.sender, token, tribute, requested);
    }

    function retract(uint256 id) external nonReentrant {
        Application memory a = applications[id];
        require(a.applicant == msg.sender, "not applicant");
        delete applications[id];
        a.token.safeTransfer(msg.sender, a.tribute);
    }

    function admit(uint256 id) external onlyOwner nonReentrant {
        Application memory a = applications[id];
        require(a.applicant != address(0), "unknown");
        delete applications[id];
        holdings[a.token] += a.tribute;
        shares[a.applicant] += a.shares;
        totalShares += a.shares;
    }

    function spend(IERC20 token, address to, uint256 amount) external onlyOwner nonReentrant {
        holdings[token] -= amount;
        token.safeTransfer(to, amount);
    }

    function ragequit(uint256 amount, IERC20[] calldata tokens) external nonReentrant {
        uint256 supply = totalShares;
        shares[msg.sender] -= amount;
        totalShares = supply - amount;
        address previous;
        for (uint256 i; i < tokens.length; i++) {
            require(address(tokens[i]) > previous, "unsorted");
            previous = address(tokens[i]);
            uint256 part = (holdings[tokens[i]] * amount) / supply;
            holdings[tokens[i]] -= part;
            if (part > 0) tokens[i].safeTransfer(msg.sender, part);
        }
        emit Quit(msg.sender, amount);
    }
}
